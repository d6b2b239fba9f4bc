//! A JavaScript object to the pipeline's options.

use js_sys::{Array, JSON, Object};
use qhat_core::pipeline::{Format, Offsets, Options};
use qhat_core::{Error, Result};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// Refuses keys that it does not know: a misspelt `gate` must not pass unnoticed.
pub fn parse(object: &Object) -> Result<Options> {
    let mut options = Options {
        offsets: Offsets::Utf16,
        ..Options::default()
    };
    for entry in Object::entries(object) {
        let entry = Array::from(&entry);
        let (key, value) = (entry.get(0), entry.get(1));
        if value.is_undefined() {
            continue;
        }
        let flag = |name| field::<bool>(name, "true or false", &value);
        match key.as_string().unwrap_or_default().as_str() {
            "assess" => options.assess_only = flag("assess")?,
            "gate" => options.gate = field::<String>("gate", "skip or warn", &value)?.parse()?,
            "threshold" => options.threshold = Some(field("threshold", "a number", &value)?),
            "beam" => options.beam = field("beam", "a small whole number", &value)?,
            "cache" => options.cache = flag("cache")?,
            "terms" => options.terms = field("terms", "an object of strings", &value)?,
            "html" if flag("html")? => options.format = Format::Html,
            // Markup is protected whichever of the two comes last.
            "lines" if flag("lines")? && !matches!(options.format, Format::Html) => {
                options.format = Format::Line
            }
            "html" | "lines" => {}
            _ => {
                return Err(invalid(
                    "an option",
                    "gate, threshold, beam, html, lines, terms or cache",
                    &key,
                ));
            }
        }
    }
    Ok(options)
}

fn field<T: DeserializeOwned>(name: &'static str, expected: &str, value: &JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|_| invalid(name, expected, value))
}

fn invalid(name: &'static str, expected: &str, value: &JsValue) -> Error {
    let json = || JSON::stringify(value).ok()?.as_string();
    let actual = value
        .as_f64()
        .map(|number| number.to_string())
        .or_else(json);
    Error::InvalidOption {
        name,
        expected: expected.into(),
        actual: actual.unwrap_or_else(|| format!("{value:?}")),
    }
}

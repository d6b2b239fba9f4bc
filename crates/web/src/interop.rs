//! Values, errors and panics on their way to JavaScript.

use std::cell::RefCell;

use js_sys::{Function, Reflect};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// Becomes an `Error` with a `code`.
#[derive(Debug)]
pub struct Thrown(qhat_core::Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<qhat_core::Error> for Thrown {
    fn from(error: qhat_core::Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(cause): Thrown) -> Self {
        let error = js_sys::Error::new(&cause.to_string());
        Reflect::set(&error, &"code".into(), &cause.code().into()).expect("an error is an object");
        error.into()
    }
}

/// Plain objects and `null`, just as `--json` has them.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&Serializer::json_compatible())
        .expect("results are plain data")
}

thread_local! {
    static PANIC_LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Calls `listener` with the message of a panic. A panic in an async export never settles its
/// promise, so this is how the caller learns of it.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(
    #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] listener: Function,
) {
    PANIC_LISTENER.set(Some(listener));
    std::panic::set_hook(Box::new(|panic| {
        let message = JsValue::from(panic.to_string());
        let listener = PANIC_LISTENER.with_borrow(Clone::clone);
        if listener.is_none_or(|listener| listener.call1(&JsValue::NULL, &message).is_err()) {
            web_sys::console::error_1(&message);
        }
    }));
}

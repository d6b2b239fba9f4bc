//! What the small files of a Marian checkpoint say.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::tasks::Offer;
use super::{CONFIG, Choices, Files, Plan, Stop, Tasks};
use crate::Error;
use crate::bundle::files::parse_json;
use crate::bundle::languages::{choose_language, primary, tag_of};
use crate::tokeniser::MarianPieces;
use crate::translators::Architecture;
use crate::translators::marian::MarianConfig;

const SETTINGS: &str = "tokenizer_config.json";
/// The code for several languages.
const SEVERAL: &str = "mul";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    /// A language's code, a group's name such as `ROMANCE`, or a list such as `fi+sv`.
    source_lang: Option<String>,
    target_lang: Option<String>,
    separate_vocabs: bool,
}

pub(super) fn plan(files: &Files, choices: &Choices) -> Result<Plan, Stop> {
    let config: MarianConfig = files.json(CONFIG)?;
    config.validate()?;
    let settings: Settings = match files.optional(SETTINGS)? {
        Some(bytes) => parse_json(SETTINGS, bytes)?,
        None => Settings::default(),
    };
    let mut parts = [&[][..]; 4];
    let count = if settings.separate_vocabs { 4 } else { 3 };
    for (part, name) in parts.iter_mut().zip(MarianPieces::FILES).take(count) {
        *part = files.required(name)?;
    }
    let tokeniser = MarianPieces::join(parts);
    let pieces = MarianPieces::read("the tokeniser", &tokeniser, config.vocabulary_sizes())?;
    Ok(Plan {
        tasks: tasks(&settings, &pieces, choices.clone())?,
        width: config.d_model,
        translator: Architecture::Marian(config),
        tokeniser,
    })
}

fn tasks(settings: &Settings, pieces: &MarianPieces, mut choices: Choices) -> crate::Result<Tasks> {
    let named = settings.target_lang.as_deref().and_then(tag_of);
    let mut prefixes = prefixes(pieces);
    if prefixes.is_empty() {
        // With nothing in the files to contradict them, the user's languages are believed.
        let is_unnamed = named.is_none() || settings.source_lang.is_none();
        if is_unnamed && choices.prefix.is_none() {
            choices.to = choices.to.or(named.clone());
            choices.prefix = Some(String::new());
        }
        prefixes.extend(named.map(|to| (to, String::new())));
    } else if choices.to.is_none() {
        // Of a whole family of languages, none is the default unless the model is named for it.
        let available = || prefixes.keys().map(String::as_str);
        let named = named.filter(|named| choose_language(Some(named), available()).is_ok());
        choices.to = Some(named.ok_or_else(|| Error::SeveralLanguages {
            available: available().collect::<Vec<_>>().join(", "),
        })?);
    }
    let source = settings.source_lang.as_deref();
    let from = source.and_then(tag_of).unwrap_or_else(|| SEVERAL.into());
    let offer = |(to, prefix)| Offer {
        from: from.clone(),
        to,
        prefix,
    };
    Tasks::choose(prefixes.into_iter().map(offer).collect(), &choices)
}

/// The token for each language. Where several would do, as `>>cmn_Hans<<` and `>>zho<<` do for
/// `zh`, it is the first: vocabularies begin with what the model saw most.
fn prefixes(pieces: &MarianPieces) -> BTreeMap<String, String> {
    let mut prefixes = BTreeMap::new();
    for token in pieces.language_tokens() {
        let Some(tag) = tag_of(token.trim_matches(['<', '>'])) else {
            continue;
        };
        let has_script = tag.split('-').nth(1).is_some_and(|it| it.len() == 4);
        let language = has_script.then(|| primary(&tag).to_owned());
        for tag in language.into_iter().chain([tag]) {
            prefixes.entry(tag).or_insert_with(|| format!("{token} "));
        }
    }
    prefixes
}

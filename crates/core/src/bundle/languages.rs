//! Language tags: a bundle's are those of BCP 47, such as `de`, `pt-BR` and `zh-Hans`.

use isolang::Language;

use crate::{Error, Result};

/// Codes that OPUS-MT has for languages that the web knows by another.
const ALIASES: [(&str, &str); 11] = [
    ("arb", "ar"),
    ("cmn", "zh"),
    ("ekk", "et"),
    ("fil", "tl"),
    ("jap", "ja"),
    ("lvs", "lv"),
    ("npi", "ne"),
    ("pes", "fa"),
    ("pob", "pt-BR"),
    ("swh", "sw"),
    ("zsm", "ms"),
];

/// The tag for a checkpoint's code, such as `eng`, `pt_br` or `cmn_Hans`, if it is a language's.
pub(super) fn tag_of(code: &str) -> Option<String> {
    let mut subtags = code.split(['-', '_']);
    let primary = subtags.next()?.to_ascii_lowercase();
    if !(2..=3).contains(&primary.len()) || !primary.bytes().all(|it| it.is_ascii_lowercase()) {
        return None;
    }
    let alias = ALIASES.iter().find(|(code, _)| *code == primary);
    let short = || Language::from_639_3(&primary)?.to_639_1();
    let mut tag = alias
        .map(|it| it.1)
        .or_else(short)
        .unwrap_or(&primary)
        .to_owned();
    for subtag in subtags {
        if !(2..=8).contains(&subtag.len()) || !subtag.bytes().all(|it| it.is_ascii_alphanumeric())
        {
            return None;
        }
        let capitals = match subtag.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        };
        let (upper, lower) = subtag.split_at(capitals);
        tag += &format!(
            "-{}{}",
            upper.to_ascii_uppercase(),
            lower.to_ascii_lowercase()
        );
    }
    Some(tag)
}

/// The tag for a code that a user gave as `option`.
pub(super) fn given_tag(option: &'static str, code: &str) -> Result<String> {
    tag_of(code).ok_or_else(|| Error::InvalidOption {
        name: option,
        expected: "a language's code, such as de or pt-BR".into(),
        actual: format!("{code:?}"),
    })
}

pub(super) fn primary(tag: &str) -> &str {
    tag.split(['-', '_']).next().unwrap_or(tag)
}

/// The available language that fits a tag best, so `de-AT` finds `de`; with no tag, the first.
pub(super) fn choose_language<'a>(
    wanted: Option<&str>,
    available: impl IntoIterator<Item = &'a str>,
) -> Result<&'a str> {
    let available: Vec<&str> = available.into_iter().collect();
    let chosen = match wanted {
        Some(wanted) => best_fit(&wanted.to_ascii_lowercase().replace('_', "-"), &available),
        None => available.first().copied(),
    };
    chosen.ok_or_else(|| Error::UnsupportedLanguage {
        wanted: wanted.unwrap_or_default().into(),
        available: available.join(", "),
    })
}

/// The same for each code of a list with commas, in which a checkpoint's own codes will do too.
pub(super) fn choose_languages<'a>(wanted: &str, available: &[&'a str]) -> Result<Vec<&'a str>> {
    let choose = |code: &str| {
        let tag = tag_of(code);
        choose_language(
            Some(tag.as_deref().unwrap_or(code)),
            available.iter().copied(),
        )
    };
    wanted.split(',').map(choose).collect()
}

fn best_fit<'a>(wanted: &str, available: &[&'a str]) -> Option<&'a str> {
    let with_script = match wanted {
        "zh-tw" | "zh-hk" | "zh-mo" => "zh-hant",
        "zh-cn" | "zh-sg" => "zh-hans",
        _ => wanted,
    };
    let shortened = std::iter::successors(Some(with_script), |tag| Some(tag.rsplit_once('-')?.0));
    let listed = |tag| available.iter().find(|it| it.eq_ignore_ascii_case(tag));
    let is_kin = |tag: &&&str| primary(tag).eq_ignore_ascii_case(primary(wanted));
    let exact = [wanted].into_iter().chain(shortened).find_map(listed);
    exact.or_else(|| available.iter().find(is_kin)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_codes_of_opus_mt_become_the_tags_of_the_web() {
        let codes = [
            "eng", "cmn_Hans", "pt_br", "pob", "ceb", "roa", "ROMANCE", "fr+es", "de/..",
        ];
        let tags = codes.map(|code| tag_of(code).unwrap_or_default());
        assert_eq!(
            tags,
            ["en", "zh-Hans", "pt-BR", "pt-BR", "ceb", "roa", "", "", ""]
        );
    }

    #[test]
    fn a_tag_finds_its_closest_language() {
        let available = ["de", "fr-CA", "pt", "pt-BR", "zh", "zh-Hant"];
        let found = choose_languages("DE-at,fr,pt_br,pt-PT,zh-TW,zh-Hant-HK,cmn", &available);
        assert_eq!(
            found.unwrap(),
            ["de", "fr-CA", "pt-BR", "pt", "zh-Hant", "zh-Hant", "zh"]
        );
    }
}

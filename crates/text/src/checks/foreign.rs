//! Recognises text in another language than the translator's, by its script and its words.

use crate::chars::Chars;
use crate::language::{Language, in_any_language};
use crate::script::Script;
use crate::token::{Token, lex, span_of};
use crate::{Finding, Verdict};

/// Fewer words are only foreign by another language's function words, and fewer than three never.
const ENOUGH_WORDS: usize = 5;
const FEWEST_WORDS: usize = 3;
/// The evidence that it takes, as a log-likelihood ratio.
const CONVINCING: f32 = 6.5;
/// Any one word may be borrowed, so it proves no more than this.
const MOST_AGAINST: f32 = 3.7;
/// Function words are seldom borrowed, but the source's other words often are.
const MOST_IN_FAVOUR: f32 = 2.5;
/// A word with a capital may be a name, and counts for this much of one without.
const FIRST_WORD: f32 = 0.7;
const CAPITALISED: f32 = 0.4;
/// A long function word is no accident, and titles have few: "brûlée with café au lait".
const TELLING: f32 = 2.0;

/// A word, and how far it can speak for a language.
struct Witness<'a> {
    text: &'a str,
    weight: f32,
    /// Names are spelled in any way at all, so only a list can claim one.
    may_be_name: bool,
    in_source: f32,
    /// The lowest that its evidence can be.
    least: f32,
}

fn witnesses<'a>(words: &[&'a Token], source: &Language) -> Vec<Witness<'a>> {
    let is_letter = |index: usize| words.get(index).is_some_and(|word| word.text.len() == 1);
    let witness = |(index, word): (usize, &&'a Token)| {
        let text = word.text.as_str();
        let is_spelled_out =
            is_letter(index) && (is_letter(index + 1) || is_letter(index.wrapping_sub(1)));
        // The list for English is the one that knows names.
        let usual = Language::of("en").lexicon.usual(text);
        let is_known_name = usual.is_some_and(str::has_capital) && !source.is_function_word(text);
        let precedes_name = words[index + 1..]
            .iter()
            .take(2)
            .any(|next| next.is_capitalised());
        let weight = match word.is_capitalised() {
            _ if is_spelled_out || is_known_name => return None,
            true if index == 0 => FIRST_WORD,
            true if text.len() == 1 || !text.has_small() => return None,
            true => CAPITALISED,
            false if source.particles.has(text) && precedes_name => CAPITALISED,
            false if text.len() > 3 && text.is_ascii() && source.function.has(text) => TELLING,
            false => 1.0,
        };
        Some(Witness {
            text,
            weight,
            may_be_name: word.is_capitalised() && index > 0,
            in_source: source.likelihood(text),
            least: if source.is_function_word(text) {
                f32::MIN
            } else {
                -MOST_IN_FAVOUR
            },
        })
    };
    words.iter().enumerate().filter_map(witness).collect()
}

/// How much likelier the words are in `other`, or else in some unknown language, than in `source`.
fn evidence(witnesses: &[Witness], source: &Language, other: Option<&Language>) -> f32 {
    let claims =
        |language: &Language, word: &str| language.function.has(word) || language.lists(word);
    let counts = |witness: &&Witness| {
        !witness.may_be_name
            || claims(source, witness.text)
            || other.is_some_and(|other| claims(other, witness.text))
    };
    let ratio = |witness: &Witness| {
        let text = witness.text;
        let in_other = other.map_or_else(|| in_any_language(text), |other| other.likelihood(text));
        witness.weight * (in_other - witness.in_source).clamp(witness.least, MOST_AGAINST)
    };
    witnesses.iter().filter(counts).map(ratio).sum()
}

/// `Some` if `words` are not in `source`, with their language if it can be named.
fn by_words(
    words: &[&Token],
    is_list: bool,
    source: &Language,
) -> Option<Option<&'static Language>> {
    let clues = |language: &Language| {
        let is_one = |word: &&&Token| {
            language.is_function_word(&word.text) && !source.is_function_word(&word.text)
        };
        words.iter().filter(is_one).count()
    };
    let is_known = |word: &&&Token| {
        source.is_function_word(&word.text)
            || (word.text.len() > 2 && source.lexicon.is_ordinary(&word.text))
    };
    let known = words.iter().filter(is_known).count();
    if words.len() < FEWEST_WORDS || source.function.is_empty() || 4 * known >= 3 * words.len() {
        return None;
    }
    let witnesses = witnesses(words, source);
    let others = (Language::all().iter())
        .filter(|other| other.code != source.code && other.scripts[0] == source.scripts[0]);
    let unknown = source.lexicon.is_thorough().then_some(None);
    let (evidence, other) = (others.map(Some).chain(unknown))
        .map(|other| (evidence(&witnesses, source, other), other))
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    let clues = other.map_or(0, clues);
    // A list of spices or programs is as full of unknown words as another language is.
    let is_long_and_listed =
        |word: &&Token| word.text.len() > 4 && source.lexicon.is_ordinary(&word.text);
    let may_be_jargon = words.iter().any(is_long_and_listed);
    let is_plain = !is_list && (!may_be_jargon || evidence >= 2.0 * CONVINCING);
    let is_enough =
        clues > 0 || (is_plain && words.len() >= ENOUGH_WORDS && source.lexicon.is_thorough());
    (is_enough && evidence >= CONVINCING).then_some(other.filter(|_| clues >= 2))
}

/// Whether the words in `other` scripts far outweigh the source's `own`. Names are left aside.
fn by_script(own: &[&Token], other: &[&Token], source: &Language) -> bool {
    let size = |word: &&Token| match word.is_unspaced() {
        true => 0.5,
        false => 1.0,
    };
    let is_native = |word: &&Token| !word.text.has_capital() || source.function.has(&word.text);
    let is_foreign = |word: &&Token| {
        word.text.starts_small() || Script::of_word(&word.text) != Some(Script::Latin)
    };
    let foreign: Vec<&Token> = other.iter().copied().filter(is_foreign).collect();
    let native: f32 = own
        .iter()
        .copied()
        .filter(is_native)
        .map(|word| size(&word))
        .sum();
    foreign.len() >= FEWEST_WORDS && foreign.iter().map(size).sum::<f32>() > 2.0 * native.max(0.5)
}

/// `tokens` still have their unwritable words unprotected. Also says whether the language was named.
pub fn check(tokens: &[Token], source: &Language) -> Option<(Finding, bool)> {
    let mut words: Vec<&Token> = tokens.iter().filter(|token| token.is_lettered()).collect();
    words.dedup_by(|a, b| a.text.eq_ignore_ascii_case(&b.text));
    // Kana in Chinese are weighed as words, since they come mixed with the script of both.
    let is_own = |word: &&Token| {
        source.has_script_of(&word.text)
            || (source.is_unspaced() && Script::of_word(&word.text) == Some(Script::Kana))
    };
    let (own, foreign): (Vec<_>, Vec<_>) = words.into_iter().partition(is_own);
    let commas = tokens.iter().filter(|token| token.is_symbol(",")).count();
    let other = match source
        .scripts
        .first()
        .map(|_| by_script(&own, &foreign, source))?
    {
        true => None,
        false => by_words(&own, 2 * commas >= own.len(), source)?,
    };
    let message = match other {
        Some(other) => format!(
            "This looks like {}, and the translator reads {}.",
            other.name, source.name
        ),
        None => format!("This does not look like {}.", source.name),
    };
    let finding = Finding::new("wrong-language", Verdict::Poor, message, span_of(tokens));
    Some((finding, other.is_some()))
}

/// Whether `text` is plainly not in the language with this code.
pub fn is_foreign(text: &str, code: &str) -> bool {
    check(&lex(text), Language::of(code)).is_some()
}

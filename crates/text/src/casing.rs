//! Capitals and Title Case. Models only know ordinary prose, so that is what they are shown.

use std::ops::Range;

use crate::Vocabulary;
use crate::language::{Language, has};
use crate::token::{Token, span_of};

/// Where the translation needs capitals.
pub enum Capitals {
    Throughout,
    /// The input bytes of words stressed by capitals.
    At(Vec<Range<usize>>),
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Gives `tokens` a capital if they open with a word.
pub fn open_sentence(tokens: &mut [Token]) {
    if let Some(first) = tokens
        .first_mut()
        .filter(|first| first.is_lettered() && !first.text.contains(char::is_uppercase))
    {
        first.text = capitalised(&first.text);
    }
}

/// Writes the model's words in capitals, except those that `source` has in lower case ("5 mg").
pub fn shout(tokens: &mut [Token], small: &[String]) {
    for token in tokens
        .iter_mut()
        .filter(|token| token.is_word() && !small.contains(&token.text))
    {
        token.text = token.text.to_uppercase();
    }
}

fn is_shouted(token: &Token) -> bool {
    token.is_word()
        && token.text.contains(char::is_uppercase)
        && !token.text.contains(char::is_lowercase)
}

pub struct Caser<'a> {
    pub language: &'a Language,
    pub vocabulary: &'a dyn Vocabulary,
}

impl Caser<'_> {
    /// Gives `tokens` the case of ordinary prose.
    pub fn normalise(&self, tokens: &mut [Token]) -> Capitals {
        let is_cased = |token: &Token| {
            token.is_lettered()
                && token.text.chars().count() > 1
                && token
                    .text
                    .contains(|c: char| c.is_uppercase() || c.is_lowercase())
        };
        let words: Vec<&Token> = tokens.iter().filter(|token| is_cased(token)).collect();
        let shouted = words.iter().filter(|word| is_shouted(word)).count();
        let is_unit = |word: &&&Token| {
            word.text.len() <= 3
                && !word.is_capitalised()
                && !has(&self.language.function, &word.text)
        };
        let all_shouted = shouted + words.iter().filter(is_unit).count() == words.len()
            && shouted * 2 > words.len();
        let is_plain_word = |word: &&Token| {
            self.language.lexicon.is_ordinary(&word.text)
                && (words.len() > 1 || !has(&self.language.acronyms, &word.text))
        };
        if all_shouted
            && (shouted > 2
                || words
                    .iter()
                    .any(|word| is_plain_word(word) || word.text.len() > 6))
        {
            self.recase(tokens, 0..tokens.len(), is_shouted);
            return Capitals::Throughout;
        }
        let is_minor = |word: &&Token| {
            has(&self.language.function, &word.text)
                || tokens
                    .windows(2)
                    .any(|near| near[0].is_symbol("-/") && near[1].span == word.span)
        };
        let is_title = words.iter().filter(|word| word.is_capitalised()).count()
            > 1.max(words.len() / 2)
            && words
                .iter()
                .all(|word| word.is_capitalised() || is_minor(word));
        let word_count = words.len();
        let stressed = self.stressed_runs(tokens);
        if is_title && self.language.lexicon.is_thorough() {
            self.recase_title(tokens, word_count);
        }
        for run in &stressed {
            self.recase(tokens, run.clone(), is_shouted);
        }
        Capitals::At(
            stressed
                .into_iter()
                .map(|run| span_of(&tokens[run]))
                .collect(),
        )
    }

    /// Runs of ordinary words in capitals, as in "Do NOT open", and unlike "the WHO".
    fn stressed_runs(&self, tokens: &[Token]) -> Vec<Range<usize>> {
        let Language {
            lexicon,
            acronyms,
            function,
            ..
        } = self.language;
        let mut runs: Vec<Range<usize>> = Vec::new();
        for index in (0..tokens.len())
            .filter(|&index| is_shouted(&tokens[index]) && tokens[index].is_lettered())
        {
            match runs.last_mut() {
                Some(run) if run.end + 1 == index && tokens[run.end].is_space() => {
                    run.end = index + 1
                }
                _ => runs.push(index..index + 1),
            }
        }
        runs.retain(|run| {
            let is_explained =
                tokens.get(run.end).is_some_and(|next| next.is_symbol(")")) && run.len() == 1;
            let is_telling = |word: &str| {
                word.len() > 3 || (word.len() > 1 && has(function, word) && !has(acronyms, word))
            };
            !is_explained
                && tokens[run.clone()]
                    .iter()
                    .any(|word| is_telling(&word.text) && lexicon.is_ordinary(&word.text))
        });
        runs
    }

    fn recase_title(&self, tokens: &mut [Token], word_count: usize) {
        let is_name = |word: &Token| {
            word.is_content()
                && word.is_capitalised()
                && !self.language.lexicon.is_ordinary(&word.text)
        };
        // In a few words, "John Baker" and "Thanks, Bill" are likelier to be names than titles.
        let has_name = tokens.windows(3).any(|near| {
            (is_name(&near[0]) || near[0].is_symbol(","))
                && near[2].is_capitalised()
                && !is_shouted(&near[0])
        });
        if word_count > 3 || !has_name {
            self.recase(tokens, 0..tokens.len(), |word| {
                word.is_lettered()
                    && word.is_capitalised()
                    && (!is_shouted(word) || word.text == "A")
            });
        }
    }

    /// Gives the tokens in `range` that are `chosen` their usual case.
    fn recase(&self, tokens: &mut [Token], range: Range<usize>, chosen: impl Fn(&Token) -> bool) {
        let indices: Vec<usize> = range.filter(|&index| chosen(&tokens[index])).collect();
        for &index in &indices {
            tokens[index].text = self.usual(tokens, index);
        }
        for pair in indices.windows(2).filter(|pair| pair[0] + 2 == pair[1]) {
            let name = self
                .language
                .lexicon
                .usual(&crate::token::text_of(&tokens[pair[0]..=pair[1]]));
            if let Some((first, second)) = name.and_then(|name| name.split_once(' ')) {
                (tokens[pair[0]].text, tokens[pair[1]].text) =
                    (first.to_owned(), second.to_owned());
            }
        }
        for index in indices {
            let mut before = tokens[..index]
                .iter()
                .rev()
                .take_while(|token| !token.is_content());
            let is_first = !tokens[..index]
                .iter()
                .rev()
                .any(|token| token.is_word() || token.kind == crate::token::Kind::Word);
            let follows_stop = before.any(|token| token.is_symbol(".!?:"))
                && index > 2
                && tokens[index - 1].is_space()
                && tokens[index - 3].text.len() > 1;
            if is_first || follows_stop {
                tokens[index].text = capitalised(&tokens[index].text);
            }
        }
    }

    /// How the word at `index` would be written in the middle of ordinary prose.
    fn usual(&self, tokens: &[Token], index: usize) -> String {
        let Language {
            lexicon,
            acronyms,
            determiners,
            ..
        } = self.language;
        let word = tokens[index].text.as_str();
        let is_spaced = tokens.get(index + 1).is_some_and(Token::is_space);
        let follows_article = index > 1 && has(determiners, &tokens[index - 2].text);
        let (stem, ending) = word.split_at(word.find('\'').unwrap_or(word.len()));
        let is_named = |ending: usize| {
            tokens
                .get(ending)
                .is_some_and(|ending| has(&self.language.name_endings, &ending.text))
        };
        let in_name = (is_named(index + 2) && !has(&self.language.function, word))
            || (is_named(index)
                && index > 1
                && tokens[index - 2].is_capitalised()
                && !follows_article);
        match lexicon.usual(word) {
            _ if in_name && tokens[index].is_lettered() => capitalised(&word.to_lowercase()),
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => word.to_lowercase(),
            _ if !tokens[index].is_lettered()
                || (word.len() == 1 && !(is_spaced && has(determiners, word))) =>
            {
                word.to_owned()
            }
            _ if follows_article
                && word.len() <= 3
                && has(acronyms, word)
                && has(&self.language.function, word) =>
            {
                word.to_uppercase()
            }
            Some(usual) => usual.to_owned(),
            None => {
                lexicon
                    .usual(stem)
                    .map_or_else(|| self.guess(stem), str::to_owned)
                    + &ending.to_lowercase()
            }
        }
    }

    /// The case of an unlisted word. A tokeniser needs fewest pieces for the spelling it saw most.
    fn guess(&self, word: &str) -> String {
        let small = word.to_lowercase();
        let is_ordinary = |part: Option<&str>| {
            part.is_some_and(|part| part.len() >= 4 && self.language.lexicon.is_ordinary(part))
        };
        let is_derived = (1..=4).any(|affix| {
            is_ordinary(small.get(affix..).filter(|_| affix > 1 && small.len() > 7))
                || is_ordinary(small.get(..small.len().saturating_sub(affix)))
        });
        if word.contains(char::is_lowercase) && !is_derived {
            return word.to_owned();
        }
        let is_acronym = word.len() <= 3 || !small.contains(['a', 'e', 'i', 'o', 'u', 'y']);
        let mut spellings = vec![capitalised(&small), small, word.to_owned()];
        spellings.rotate_left(if is_acronym {
            2
        } else {
            usize::from(is_derived)
        });
        spellings
            .into_iter()
            .min_by_key(|spelling| self.vocabulary.count(spelling))
            .unwrap_or_default()
    }
}

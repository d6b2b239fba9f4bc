//! Shell commands that stand in prose without backticks.

use crate::chars::Chars;
use crate::language::Language;
use crate::token::Token;

const PROGRAMS: &str = "apt apt-get brew bundle cargo cat cd chmod chown cmake composer conda cp \
    curl dnf docker dotnet gem git gradle grep helm kubectl ls make mkdir mv mvn node npm npx pip \
    pip3 pnpm python python3 rm rustup scp ssh sudo systemctl tar terraform wget yarn yum";
/// In tokens.
const LONGEST: usize = 60;

pub fn is_program(word: &str) -> bool {
    PROGRAMS.split(' ').any(|program| program == word)
}

fn is_flag(token: &Token) -> bool {
    token.kept && token.text.starts_with('-')
}

/// How many of `tokens` can be a command: up to the first word or sign that only prose has.
fn length(tokens: &[Token], language: &Language) -> usize {
    let belongs = |&at: &usize| {
        let token = &tokens[at];
        let is_joined = |at: usize| tokens.get(at).is_some_and(|near| !near.is_space());
        let is_prose = (language.function.has(&token.text) || language.asides.has(&token.text))
            && !is_joined(at.wrapping_sub(1));
        token.kept
            || token.is_space()
            || (token.is_word() && token.text.is_ascii() && !token.is_capitalised() && !is_prose)
            || (token.is_symbol("-=/+&@") && is_joined(at + 1))
    };
    let near = (0..tokens.len().min(LONGEST)).take_while(belongs).count();
    tokens[..near]
        .iter()
        .rposition(Token::is_content)
        .map_or(0, |last| last + 1)
}

pub fn protect(tokens: &mut [Token], language: &Language) {
    let mut follows_verb = false;
    for index in 0..tokens.len() {
        let (word, is_first) = (&tokens[index], index == 0);
        if !word.is_word() {
            continue;
        }
        let is_known = is_program(&word.text);
        let is_told = std::mem::replace(&mut follows_verb, language.running.has(&word.text));
        if !word.text.starts_small() || !(is_known || is_told) {
            continue;
        }
        let command = &tokens[index..index + length(&tokens[index..], language)];
        let has_flag = command.iter().any(is_flag);
        let is_word = |language: &Language| language.lexicon.is_ordinary(&word.text);
        let is_everything = is_first
            && command.len() == tokens.len()
            && !is_word(language)
            && !is_word(Language::of("en"));
        if (is_known && (is_told || has_flag || is_everything))
            || (is_told && command.get(2).is_some_and(is_flag))
        {
            let end = index + command.len();
            tokens[index..end].iter_mut().for_each(Token::keep);
        }
    }
}

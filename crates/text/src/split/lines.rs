//! Tells the line breaks that end something from those that only wrap a sentence.

use std::ops::Range;

use crate::language::{Language, has};
use crate::token::is_blank;

const BULLETS: &str = "-*+•◦‣⁃▪▫●○■□►▶➢➤→✓✔☐☑–—·";
/// Lines of about this many characters were probably broken by a margin.
const WRAPPED_WIDTHS: Range<usize> = 45..140;

/// Whether `label` numbers an item: "1", "2.3", "b" or "iv".
fn is_counter(label: &str) -> bool {
    let is_number = |part: &str| {
        (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_roman =
        |digits: &str| (1..=4).contains(&label.len()) && label.chars().all(|c| digits.contains(c));
    let is_letter = label.len() == 1 && label.starts_with(|c: char| c.is_ascii_alphabetic());
    label.split('.').all(is_number) || is_letter || is_roman("ivx") || is_roman("IVX")
}

fn is_marker(word: &str) -> bool {
    let is_initial = word.len() == 2 && word.starts_with(char::is_uppercase) && word.ends_with('.');
    let label = word
        .strip_suffix(')')
        .map(|word| word.trim_start_matches('('))
        .or(word.strip_suffix('.'));
    (word.chars().count() == 1 && BULLETS.contains(word))
        || word.bytes().all(|byte| byte == b'#')
        || matches!(word, "[x]" | "[X]" | "//" | "///")
        || (label.is_some_and(is_counter) && !is_initial)
}

/// The length of the bullets, numbers and heading or quotation signs that open `line`.
pub fn marker_length(line: &str) -> usize {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(is_blank);
        let word = rest.split_once(is_blank).map(|(word, _)| word);
        let quoted = rest.trim_start_matches('>');
        rest = match word {
            _ if quoted.len() < rest.len()
                && !quoted.starts_with(|c: char| c.is_ascii_digit() || c == '=') =>
            {
                quoted
            }
            _ if rest.starts_with("[ ] ") => &rest[4..],
            Some(word) if is_marker(word) => &rest[word.len()..],
            _ => return line.len() - rest.len(),
        };
    }
}

struct Line<'a> {
    range: Range<usize>,
    marker: &'a str,
    body: &'a str,
}

impl Line<'_> {
    fn width(&self) -> usize {
        self.body.chars().count()
    }

    fn is_table_row(&self) -> bool {
        self.body.contains(['\t', '|'])
    }

    fn ends_sentence(&self) -> bool {
        self.body
            .trim_end_matches(|c| "\"'”’)*_".contains(c))
            .ends_with(['.', '!', '?', '…'])
    }

    /// Whether `next` goes on with this line's sentence. `in_prose`: a later line ends a sentence.
    fn wraps_to(&self, next: &Line, in_prose: bool, language: &Language) -> bool {
        let quoting = |line: &Line| line.marker.matches('>').count();
        let starts_item = next.marker.contains(|c| c != '>' && !is_blank(c));
        let has_words =
            |line: &Line| line.body.contains(char::is_alphanumeric) && !line.is_table_row();
        if starts_item
            || quoting(self) != quoting(next)
            || self.marker.contains('#')
            || !has_words(self)
            || !has_words(next)
        {
            return false;
        }
        let last = self.body.rsplit(is_blank).next().unwrap_or_default();
        let words = self.body.split(is_blank).take(5).count();
        let is_full = WRAPPED_WIDTHS.contains(&self.width());
        let is_title = last
            .strip_suffix('.')
            .is_some_and(|word| has(&language.titles, word));
        if is_title
            || (language.joining.contains(last)
                && (in_prose || is_full || next.body.starts_with(char::is_lowercase)))
        {
            return true;
        }
        if self.ends_sentence() || self.body.ends_with(':') {
            return is_full && next.body.starts_with(char::is_lowercase) && last.ends_with('.');
        }
        if next.body.starts_with(char::is_lowercase) {
            let is_greeting = words < 4 && last.ends_with(',');
            let opens_prose = in_prose && (words > 2 || self.body.starts_with(char::is_uppercase));
            return !is_greeting
                && (opens_prose
                    || (is_full && self.body.starts_with(char::is_uppercase))
                    || (words > 3 && last.ends_with([',', '-'])));
        }
        // A capital proves little after a full line, unless the word has none of its own.
        let first = next
            .body
            .split(|c: char| !c.is_alphanumeric())
            .find(|word| !word.is_empty())
            .unwrap_or_default();
        let starts_anew = language.lexicon.is_ordinary(first)
            && first.contains(char::is_lowercase)
            && !last.ends_with(',');
        let is_name = || language.lexicon.knows(&format!("{last} {first}"));
        let is_shouted =
            !self.body.contains(char::is_lowercase) && !next.body.contains(char::is_lowercase);
        let is_mid_paragraph =
            words > 3 && (self.body.starts_with(char::is_lowercase) || self.body.contains(". "));
        in_prose
            && (is_mid_paragraph
                || (is_full && (!starts_anew || is_name()))
                || (is_shouted && has(&language.joining, last)))
    }
}

/// The lines of `text`, with those in fenced code left empty.
fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut fenced_from: Option<(usize, &str)> = None;
    let mut start = 0;
    for written in text.split_inclusive([
        '\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}',
    ]) {
        let range = start..start + written.len();
        start = range.end;
        if written == "\n" && text[..range.start].ends_with('\r') {
            continue;
        }
        let (marker, body) = written.split_at(marker_length(written));
        let body = body.trim_end_matches(is_blank);
        let fence = ["```", "~~~"].into_iter().find(|fence| {
            body.starts_with(fence) && !body.trim_start_matches(['`', '~']).contains(fence)
        });
        if body.is_empty() && lines.last().is_none_or(|last: &Line| last.body.is_empty()) {
            continue;
        }
        lines.push(Line {
            range,
            marker,
            body,
        });
        match (fenced_from, fence) {
            (None, Some(fence)) => fenced_from = Some((lines.len() - 1, fence)),
            (Some((first, opening)), Some(fence)) if fence == opening => {
                lines[first..].iter_mut().for_each(|line| line.body = "");
                fenced_from = None;
            }
            _ => {}
        }
    }
    lines
}

/// The stretches of `text` that sentences cannot cross.
pub fn blocks(text: &str, language: &Language) -> Vec<Range<usize>> {
    let lines = lines(text);
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut in_prose = false;
    for (index, line) in lines
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, line)| !line.body.is_empty())
    {
        let wraps = lines
            .get(index + 1)
            .is_some_and(|next| line.wraps_to(next, in_prose, language));
        in_prose = line.ends_sentence()
            || line.body.ends_with(':')
            || line.body.contains(". ")
            || (wraps && in_prose);
        match blocks.last_mut() {
            Some(block) if wraps => block.start = line.range.start,
            _ => blocks.push(line.range.clone()),
        }
    }
    blocks.reverse();
    blocks
}

//! Tells the line breaks that end something from those that only wrap a sentence.

use std::ops::Range;

use super::markers::{COMMENT_SIGNS, marker_length};
use super::stops::first_word;
use super::verbatim;
use crate::chars::{Chars, STOPS, is_blank};
use crate::language::Language;
use crate::script::{is_unspaced, is_wide_sign};

/// Lines of about this many characters were probably broken by a margin.
const WRAPPED_WIDTHS: Range<usize> = 45..140;

struct Line<'a> {
    range: Range<usize>,
    marker: &'a str,
    body: &'a str,
    /// Whether it ends in two spaces, as Markdown asks for a line break.
    is_broken: bool,
}

impl Line<'_> {
    fn is_full(&self) -> bool {
        let columns = |c| 1 + usize::from(c > '\u{3000}' && (is_unspaced(c) || is_wide_sign(c)));
        WRAPPED_WIDTHS.contains(&self.body.chars().map(columns).sum())
    }

    /// Whether it has words, and is no row of a table.
    fn is_text(&self) -> bool {
        self.body.contains(char::is_alphanumeric) && !self.body.contains(['\t', '|'])
    }

    fn ends_sentence(&self) -> bool {
        self.body
            .trim_end_matches(|c| "\"'”’“»«」』)）*_".contains(c) || is_blank(c))
            .ends_with(|c| STOPS.contains(c))
    }

    fn last_word(&self) -> &str {
        self.body.rsplit(is_blank).next().unwrap_or_default()
    }

    fn has_more_words_than(&self, count: usize) -> bool {
        self.body.split(is_blank).nth(count).is_some()
    }

    /// Whether the layout allows `next` to go on with this line.
    fn may_wrap_to(&self, next: &Line) -> bool {
        let quoting = |line: &Line| line.marker.matches('>').count();
        let starts_item = next.marker.contains(|c| c != '>' && !is_blank(c));
        let is_heading = self.marker.contains(['#', '!']) || self.marker.contains(":::");
        self.is_text()
            && next.is_text()
            && quoting(self) == quoting(next)
            && !self.is_broken
            && ((!starts_item && !is_heading) || self.comment_goes_on(next))
    }

    fn comment_goes_on(&self, next: &Line) -> bool {
        COMMENT_SIGNS.contains(&self.marker.trim())
            && self.marker == next.marker
            && !self.ends_sentence()
            && (next.body.starts_small() || self.is_full())
    }

    /// Whether `next` goes on with this line's sentence. `in_prose`: a later line ends a sentence.
    fn wraps_to(&self, next: &Line, in_prose: bool, language: &Language) -> bool {
        let last = self.last_word();
        let is_title = last
            .strip_suffix('.')
            .is_some_and(|word| language.titles.has(word));
        let dangles = last.starts_small() && language.joining.has(last);
        let is_small = next.body.starts_small();
        if !self.may_wrap_to(next) {
            false
        } else if is_title || (dangles && (in_prose || is_small || self.is_full())) {
            true
        } else if self.ends_sentence() || last.ends_with([':', '：']) {
            // The splitter decides whether this is an abbreviation.
            is_small && self.is_full() && last.ends_with('.')
        } else if is_small {
            self.wraps_to_small(in_prose)
        } else {
            in_prose && self.wraps_to_capital(next, language)
        }
    }

    /// A small letter goes on with a sentence, but not after a greeting or in a list of words.
    fn wraps_to_small(&self, in_prose: bool) -> bool {
        let is_opened = self.body.starts_capital();
        match self.body.ends_with(',') {
            true => self.has_more_words_than(3),
            false if in_prose => is_opened || self.has_more_words_than(2),
            false => {
                (is_opened && self.is_full())
                    || (self.body.ends_with('-') && self.has_more_words_than(3))
            }
        }
    }

    /// A capital proves little in the middle of a paragraph, or if its word always has one.
    fn wraps_to_capital(&self, next: &Line, language: &Language) -> bool {
        let (last, first) = (self.last_word(), first_word(next.body).0);
        let is_mid_paragraph =
            self.has_more_words_than(3) && (self.body.starts_small() || self.body.contains(". "));
        let starts_anew = first.has_small()
            && language.lexicon.is_ordinary(first)
            && !last.ends_with(',')
            && !language.lexicon.knows(&format!("{last} {first}"));
        let dangles_in_capitals =
            !self.body.has_small() && !next.body.has_small() && language.joining.has(last);
        is_mid_paragraph || dangles_in_capitals || (self.is_full() && !starts_anew)
    }
}

/// The lines of `text`, with those in fenced code left empty.
fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut fenced_from: Option<(usize, &str)> = None;
    let mut start = verbatim::front_matter_length(text);
    for written in text[start..].split_inclusive([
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
            is_broken: written.trim_end_matches(['\r', '\n']).ends_with("  "),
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

/// Empties each run of indented lines that stands apart and has code in a third of them.
fn empty_indented_code(lines: &mut [Line], text: &str, language: &Language) {
    let written = |line: &Line| &text[line.range.clone()];
    let is_indented = |line: &Line| !line.body.is_empty() && verbatim::is_indented(written(line));
    let mut stands_apart = true;
    for run in lines.chunk_by_mut(|a, b| is_indented(a) && is_indented(b)) {
        if stands_apart && is_indented(&run[0]) {
            let is_code = |line: &&Line| verbatim::looks_like_code(written(line), language);
            if 3 * run.iter().filter(is_code).count() >= run.len() {
                run.iter_mut().for_each(|line| line.body = "");
            }
        }
        stands_apart = run
            .last()
            .is_some_and(|last| last.body.is_empty() || last.body.ends_with(':'));
    }
}

/// The stretches of `text` that sentences cannot cross.
pub fn blocks(text: &str, language: &Language) -> Vec<Range<usize>> {
    let mut lines = lines(text);
    empty_indented_code(&mut lines, text, language);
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

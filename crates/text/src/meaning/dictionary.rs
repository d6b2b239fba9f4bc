//! What words become in another language, searched where it lies so that loading costs nothing.

use crate::language::search_lines;

/// The first line of a dictionary's file. It sorts before every entry.
pub const HEADER: &str = "!qhat dictionary 1\n";
/// Opens the line of a word of the target's language.
pub const TARGET: char = '<';

/// Word statistics of one pair of languages. docs/mistakes.md describes the format.
#[derive(Debug)]
pub struct Dictionary(String);

/// What is known of a stem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry<'a> {
    /// Twice -ln of the share of right translations in which it has no known counterpart.
    pub surprise: u8,
    /// The binary logarithm of how often it was seen.
    pub frequency: u8,
    /// The tenths of its translations that have the first counterpart.
    pub clarity: u8,
    /// Whether the other language often says it with a negation, as with "unable".
    pub is_negative: bool,
    /// Stems with spaces between them, commonest first.
    pub counterparts: &'a str,
}

impl<'a> Entry<'a> {
    /// Reads what follows the stem and a space.
    fn parse(line: &'a str) -> Option<Self> {
        let (marks, counterparts) = line.split_once(' ').unwrap_or((line, ""));
        let mut digits = marks.chars().map(|mark| Some(mark.to_digit(10)? as u8));
        Some(Self {
            surprise: digits.next()??,
            frequency: digits.next()??,
            clarity: digits.next()??,
            is_negative: marks.ends_with('n'),
            counterparts,
        })
    }

    /// Its line in the file, where numbers have one digit.
    pub fn line(&self, key: &str) -> String {
        let [surprise, frequency, clarity] =
            [self.surprise, self.frequency, self.clarity].map(|number| number.min(9));
        let negative = if self.is_negative { "n" } else { "" };
        let line = format!(
            "{key} {surprise}{frequency}{clarity}{negative} {}",
            self.counterparts
        );
        format!("{}\n", line.trim_end())
    }

    pub fn counterparts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.counterparts.split_ascii_whitespace()
    }
}

impl Dictionary {
    /// None if `bytes` are not a dictionary of this version.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let text = String::from_utf8(bytes).ok()?;
        text.starts_with(HEADER).then_some(Self(text))
    }

    pub(crate) fn source(&self, stem: &str) -> Option<Entry<'_>> {
        let key = |line: &'_ str| stem.cmp(line.split(' ').next().unwrap_or(line));
        Entry::parse(search_lines(&self.0, key)?.split_once(' ')?.1)
    }

    pub(crate) fn target(&self, stem: &str) -> Option<Entry<'_>> {
        self.source(&format!("{TARGET}{stem}"))
    }
}

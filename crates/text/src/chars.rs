//! Small questions about characters and strings, asked all over the crate.

/// Soft hyphens, zero-width spaces, direction marks and the byte order mark.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}'
    )
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The signs that may end a sentence, in any script.
pub const STOPS: &str = ".!?…。！？｡؟۔।॥։።။។";

/// Pictures and dingbats, and the joiners, selectors and tags that combine them.
pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2300}'..='\u{23FF}' | '\u{2600}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}')
        || matches!(c, '\u{1F000}'..='\u{1FAFF}' | '\u{E0020}'..='\u{E007F}')
        || matches!(c, '\u{200D}' | '\u{FE0F}')
}

pub trait Chars {
    fn starts_capital(&self) -> bool;
    fn starts_small(&self) -> bool;
    fn starts_letter(&self) -> bool;
    fn has_capital(&self) -> bool;
    fn has_small(&self) -> bool;
    fn has_letter(&self) -> bool;
    /// The bytes taken by the opening characters that belong.
    fn run_length(&self, belongs: impl Fn(char) -> bool) -> usize;
}

impl Chars for str {
    fn starts_capital(&self) -> bool {
        self.starts_with(char::is_uppercase)
    }

    fn starts_small(&self) -> bool {
        self.starts_with(char::is_lowercase)
    }

    fn starts_letter(&self) -> bool {
        self.starts_with(char::is_alphabetic)
    }

    fn has_capital(&self) -> bool {
        self.contains(char::is_uppercase)
    }

    fn has_small(&self) -> bool {
        self.contains(char::is_lowercase)
    }

    fn has_letter(&self) -> bool {
        self.contains(char::is_alphabetic)
    }

    fn run_length(&self, belongs: impl Fn(char) -> bool) -> usize {
        self.find(|c| !belongs(c)).unwrap_or(self.len())
    }
}

/// The first run of digits in `text` at or after byte `from`, with what else `belongs` to it.
pub fn next_digits(
    text: &str,
    from: usize,
    belongs: impl Fn(char) -> bool,
) -> Option<std::ops::Range<usize>> {
    let start = from + text[from..].find(is_digit)?;
    Some(start..start + text[start..].run_length(|c| is_digit(c) || belongs(c)))
}

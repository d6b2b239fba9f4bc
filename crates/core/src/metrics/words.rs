//! The words that BLEU counts, by the rules of WMT's mteval-v13a.

const ENTITIES: [(&str, &str); 5] = [
    ("<skipped>", ""),
    ("&quot;", "\""),
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&gt;", ">"),
];

pub(super) fn words(text: &str) -> Vec<String> {
    let text = ENTITIES
        .iter()
        .fold(format!(" {text} "), |text, (entity, plain)| {
            text.replace(entity, plain)
        });
    let stands_alone = |c: char| c.is_ascii_punctuation() && !"'-.,".contains(c);
    let text: String = text
        .chars()
        .flat_map(|c| {
            if stands_alone(c) {
                vec![' ', c, ' ']
            } else {
                vec![c]
            }
        })
        .collect();

    // A full stop or comma stays within a number, and a hyphen within a word.
    let is_stop = |c: char| c == '.' || c == ',';
    let text = rewrite_pairs(&text, |a, b| {
        (!a.is_ascii_digit() && is_stop(b)).then_some([a, ' ', b, ' '])
    });
    let text = rewrite_pairs(&text, |a, b| {
        (is_stop(a) && !b.is_ascii_digit()).then_some([' ', a, ' ', b])
    });
    let text = rewrite_pairs(&text, |a, b| {
        (a.is_ascii_digit() && b == '-').then_some([a, ' ', b, ' '])
    });
    text.split_whitespace().map(str::to_owned).collect()
}

/// Replaces pairs of characters from left to right, with no overlap.
fn rewrite_pairs(text: &str, rule: impl Fn(char, char) -> Option<[char; 4]>) -> String {
    let (mut rewritten, mut characters) = (String::new(), text.chars().peekable());
    while let Some(first) = characters.next() {
        match characters.peek().and_then(|&second| rule(first, second)) {
            Some(replacement) => {
                rewritten.extend(replacement);
                characters.next();
            }
            None => rewritten.push(first),
        }
    }
    rewritten
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_and_compounds_stay_whole() {
        let words = super::words("It's a well-known &quot;3-D&quot; toy, at $1,250.50 (in 2012).");
        assert_eq!(
            words.join(" "),
            "It's a well-known \" 3 - D \" toy , at $ 1,250.50 ( in 2012 ) ."
        );
    }
}

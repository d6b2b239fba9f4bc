use qhat_text::Format;

use crate::support::{echoed, scripted, shown, table};

const SCRIPT: [(&str, &str); 5] = [
    (
        "Never leave your children alone.",
        "Lassen Sie Ihre Kinder nie allein.",
    ),
    ("Never", "Nie"),
    ("Your children", "Ihre Kinder"),
    ("alone", "allein"),
    ("children", "Kinder"),
];

#[test]
fn the_model_never_sees_markdown() {
    let input = "Do **not** skip [the _new_ guide](https://a.example/b_c) or ~~this~~ <b>step</b>.";
    assert_eq!(
        shown(input, Format::Text),
        "Do not skip the new guide or this step."
    );
    assert_eq!(echoed(input, Format::Text), input);
}

#[test]
fn stars_that_are_no_markup_stay_as_they_are() {
    let cases = [
        "It is 2 * 3 * 4 or 2*3*4.",
        "*Terms apply",
        "**Stop here. Really** stop.",
        "Use ***both*** or **one *kind***.",
    ];
    table(&cases.map(|input| (input, input)), |input| {
        echoed(input, Format::Text)
    });
}

#[test]
fn markup_moves_with_its_words() {
    let cases = [
        (
            ("**Never** leave your children *alone*.", Format::Text),
            "Lassen Sie Ihre Kinder **nie** *allein*.",
        ),
        (
            ("Never leave your children [alone](a.md).", Format::Text),
            "Lassen Sie Ihre Kinder nie [allein](a.md).",
        ),
        (
            (
                "<b>Never</b> leave <a>your <i>children</i></a> alone.",
                Format::Html,
            ),
            "Lassen Sie <a>Ihre <i>Kinder</i></a> <b>nie</b> allein.",
        ),
    ];
    table(&cases, |(input, format)| scripted(input, format, &SCRIPT));
}

#[test]
fn a_marked_sentence_finds_words_that_read_differently_alone() {
    let script = [
        (
            "Read our privacy policy today.",
            "Lesen Sie heute unsere Datenschutzerklärung.",
        ),
        (
            "Read our [privacy policy] today.",
            "Lesen Sie heute unsere [Privacy Policy].",
        ),
    ];
    assert_eq!(
        scripted(
            "Read our <a>privacy policy</a> today.",
            Format::Html,
            &script
        ),
        "Lesen Sie heute unsere <a>Datenschutzerklärung</a>."
    );
}

#[test]
fn names_and_labels_are_placed_without_asking_again() {
    let script = [("Note: we met Anna.", "Hinweis: Anna traf uns.")];
    assert_eq!(
        scripted("<b>Note:</b> we met <a>Anna</a>.", Format::Html, &script),
        "<b>Hinweis:</b> <a>Anna</a> traf uns."
    );
}

#[test]
fn markup_that_cannot_be_placed_is_kept_and_flagged() {
    let script = [
        ("We sell fresh bread.", "Wir verkaufen frisches Brot."),
        ("We sell [fresh] bread.", "Wir verkaufen Brot."),
    ];
    assert_eq!(
        scripted("We sell **fresh** bread.", Format::Text, &script),
        "Wir verkaufen **frisches** Brot. !markup-moved"
    );
}

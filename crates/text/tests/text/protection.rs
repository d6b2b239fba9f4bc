use std::collections::BTreeMap;

use qhat_text::{Format, Setup};

use crate::support::{answered, echoed, english_to, scripted, shown, table, translate};

/// Each input must be shown as given, and come back whole from a model that copies.
#[track_caller]
fn assert_masks(cases: &[(&str, &str)]) {
    table(cases, |input| shown(input, Format::Text));
    let whole: Vec<_> = cases.iter().map(|&(input, _)| (input, input)).collect();
    table(&whole, |input| echoed(input, Format::Text));
}

#[test]
fn addresses_paths_and_code_are_kept() {
    assert_masks(&[
        (
            "See https://a.example/x_(y)?q=1#top, or (docs.example.org/start).",
            "See X1, or (X2).",
        ),
        (
            "Write to jo.lee+news@example.co.uk or @desk about #travel.",
            "Write to X1 or X2 about X3.",
        ),
        (
            "Edit /etc/hosts, ~/notes, .env and src/main.rs now.",
            "Edit X1, X2, X3 and X4 now.",
        ),
        (
            "Copy it to C:\\Program Files\\Tool\\a.ini first.",
            "Copy it to X1 first.",
        ),
        (
            "Call getUser() in __init__ with --force or max_size.",
            "Call X1 in X2 with X3 or X4.",
        ),
        (
            "Use ``a ` b`` and `rm -rf build` there.",
            "Use X1 and X2 there.",
        ),
        (
            "Order AB-12345 of version 2.10.3 has the code 7700123456.",
            "Order X1 of version X2 has the code X3.",
        ),
    ]);
}

#[test]
fn placeholders_are_kept_and_counts_look_like_numbers() {
    assert_masks(&[
        (
            "Dear {{ user.name }}, %1$s and ${item} cost %.2f or $PRICE.",
            "Dear X1, X2 and X3 cost X4 or X5.",
        ),
        (
            "%(name)s sent %d photos and {count} notes.",
            "X1 sent 413 photos and 414 notes.",
        ),
        (
            "It has {n, plural, one {# page} other {# pages}} left.",
            "It has X1 left.",
        ),
        (
            "The tag </s> and [MASK] are no &nbsp; orders.",
            "The tag X1 and X2 are no X3 orders.",
        ),
        ("Unknown file: {path}", "Unknown file"),
    ]);
}

#[test]
fn ordinary_signs_are_left_to_the_model() {
    let cases = [
        "Take 50% off and/or pay $5 (i.e. £4).",
        "It did 90 km/h in the 1990s, before COVID-19.",
        "He said \"yes\" to this type of \"art\".",
    ];
    assert_masks(&cases.map(|input| (input, input)));
}

#[test]
fn what_the_vocabulary_lacks_is_kept_with_its_operands() {
    assert_masks(&[
        (
            "It holds 10⁹ bytes per m² if a < b.",
            "It holds X1 bytes per X2 if X3.",
        ),
        (
            "Dvořák paid ¥500 in São Paulo for 猫.",
            "X1 paid X2 in X3 for X4.",
        ),
        ("Do you like 🍕?", "Do you like X1?"),
        ("🎉 We won the 🏆 again 👨‍👩‍👧", "We won the X1 again."),
        ("A broken \u{FFFD} sign stays.", "A broken X1 sign stays."),
    ]);
}

#[test]
fn ligatures_and_soft_hyphens_are_read_as_plain_words() {
    assert_eq!(
        shown("The ﬁnal soft\u{AD}ware isn’t naïve.", Format::Text),
        "The final software isn't naive."
    );
}

#[test]
fn text_to_be_typed_is_kept() {
    assert_masks(&[
        (
            "Enter the words “delete all” to confirm.",
            "Enter the words X1 to confirm.",
        ),
        (
            "Type 'y' to go on, or 'n' to stop.",
            "Type X1 to go on, or X2 to stop.",
        ),
        ("Reply STOP to cancel.", "Reply X1 to cancel."),
    ]);
}

#[test]
fn a_task_prefix_is_translated_apart() {
    assert_eq!(
        shown("translate English to French: it is late.", Format::Text),
        "Translate English to French. | It is late."
    );
    let script = [
        ("Summarize", "Zusammenfassen"),
        ("It is late.", "Es ist spät."),
    ];
    assert_eq!(
        scripted("summarize: it is late.", Format::Text, &script),
        "Zusammenfassen: es ist spät."
    );
}

#[test]
fn text_that_looks_like_a_stand_in_stays_text() {
    assert_eq!(
        answered("The X1 costs {price}.", "X2 kostet der X1.", "de"),
        "{price} kostet der X1."
    );
}

#[test]
fn text_with_nothing_to_translate_never_reaches_the_model() {
    assert_masks(&[
        ("€12.50", ""),
        ("🎉🎉", ""),
        ("https://example.org", ""),
        ("{a}  {b}", ""),
        ("* * *", ""),
    ]);
}

#[test]
fn a_lost_stand_in_is_tried_in_another_style() {
    let script = [
        ("Ask X1 today.", "Frag heute nach."),
        ("Ask ZX1 today.", "Frag heute ZX1."),
    ];
    assert_eq!(
        scripted("Ask {who} today.", Format::Text, &script),
        "Frag heute {who}."
    );
}

#[test]
fn kept_text_comes_back_exactly_once_whatever_the_model_does() {
    let cases = [
        ("Frag heute nach.", "Frag heute {who} nach. !span-lost"),
        ("Frag X1 heute X1.", "Frag {who} heute. !span-lost"),
        ("Frag x1 heute X2.", "Frag {who} heute. !span-lost"),
        ("Frag \u{FFFD} heute.", "Frag {who} heute. !span-lost"),
    ];
    table(&cases, |output| answered("Ask {who} today.", output, "de"));
}

#[test]
fn terms_are_kept_or_given_their_translation() {
    let terms = [
        ("Blue Sky", "Blue Sky"),
        ("Blue", "Blau"),
        ("cart", "Warenkorb"),
        ("Apple", "Apple"),
    ];
    let terms =
        BTreeMap::from(terms.map(|(term, translation)| (term.to_owned(), translation.to_owned())));
    let setup = Setup {
        terms: &terms,
        ..english_to("de")
    };
    let cases = [
        ("Try Blue Sky now.", "TRY Blue Sky NOW."),
        ("Cart", "Warenkorb"),
        ("The cart has no carton.", "THE Warenkorb HAS NO CARTON."),
        ("An apple from Apple's shop.", "AN APPLE FROM Apple'S SHOP."),
    ];
    table(&cases, |input| {
        translate(input, Format::Text, &setup, str::to_uppercase).text
    });
}

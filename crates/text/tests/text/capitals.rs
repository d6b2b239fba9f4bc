use qhat_text::Format;

use crate::support::{answered, scripted, shown, table};

#[test]
fn the_model_sees_capitals_and_titles_as_prose() {
    let cases = [
        ("KEEP THE DOOR CLOSED", "Keep the door closed"),
        (
            "I'M FLYING FROM NEW YORK TO THE US ON MONDAY.",
            "I'm flying from New York to the US on Monday.",
        ),
        ("EXIT", "Exit"),
        ("How To Reset Your Password", "How to reset your password"),
        (
            "Twenty-five Ways to Visit London",
            "25 ways to visit London",
        ),
        ("Do NOT touch it.", "Do not touch it."),
    ];
    table(&cases, |input| shown(input, Format::Text));
}

#[test]
fn names_and_acronyms_keep_their_case() {
    let cases = [
        "NASA",
        "John Baker",
        "Ask the WHO or the IT desk.",
        "12 Mill Street",
        "Thanks, Bill",
    ];
    table(&cases.map(|input| (input, input)), |input| {
        shown(input, Format::Text)
    });
}

#[test]
fn capitals_come_back_around_what_must_stay_small() {
    assert_eq!(
        answered(
            "BUY 5 mg FROM example.org/Shop",
            "Kauf 5 mg Süßes von X1",
            "de"
        ),
        "KAUF 5 mg SÜSSES VON example.org/Shop"
    );
}

#[test]
fn a_stressed_word_is_stressed_in_the_translation() {
    let script = [
        ("Do not open the door.", "Öffnen Sie die Tür nicht."),
        ("not", "nicht"),
    ];
    assert_eq!(
        scripted("Do NOT open the door.", Format::Text, &script),
        "Öffnen Sie die Tür NICHT."
    );
}

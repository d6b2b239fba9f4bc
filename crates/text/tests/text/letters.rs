use crate::support::{answered, table};

/// The report when the model writes `output`, in which "?" is its unknown token.
fn restored((target, output): (&str, &str)) -> String {
    answered("Some Sao words.", &output.replace('?', "\u{FFFD}"), target)
}

#[test]
fn missing_letters_are_restored() {
    let cases = [
        (
            ("de", "?rzte aus ?sterreich ?ndern ?l."),
            "Ärzte aus Österreich Ändern Öl.",
        ),
        (("de", "?ltere ?fen der ?BB"), "Ältere Öfen der ÖBB"),
        (
            ("fr", "? No?l, ma s?ur est na?ve."),
            "À Noël, ma sœur est naïve.",
        ),
        (
            ("fr", "?a va. ?tes-vous l'?il du c?ur"),
            "Ça va. Êtes-vous l'œil du cœur",
        ),
        (("ro", "?i ?ara. ?sta e ?eful."), "Și Țara. Ăsta e Șeful."),
    ];
    table(&cases, restored);
}

#[test]
fn words_that_no_list_has_are_restored_by_their_likeness() {
    let cases = [
        (
            ("de", "?nderungsschneiderei am ?kostromzähler"),
            "Änderungsschneiderei am Ökostromzähler",
        ),
        (
            ("fr", "Un man?uvrier héro?quement"),
            "Un manœuvrier héroïquement",
        ),
    ];
    table(&cases, restored);
}

#[test]
fn a_name_gets_its_letter_from_the_source() {
    assert_eq!(restored(("de", "Einige S?o Wörter.")), "Einige Sao Wörter.");
}

#[test]
fn an_unsure_letter_is_flagged_and_never_shown_as_unknown() {
    let cases = [
        (("de", "Einige ? Wörter."), "Einige Wörter. !unsure-letter"),
        (
            ("xx", "Einige W?rter hier."),
            "Einige Wrter hier. !unsure-letter",
        ),
    ];
    table(&cases, restored);
}

#[test]
fn romanian_has_commas_below_except_in_a_name_from_the_source() {
    assert_eq!(
        answered("He knows Beşiktaş.", "Ştie şi ţara Beşiktaş.", "ro"),
        "Știe și țara Beşiktaş."
    );
}

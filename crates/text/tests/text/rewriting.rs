use qhat_text::Format;

use crate::support::{answered, english_to, scripted, shown, table, translate};

fn assert_shown(cases: &[(&str, &str)]) {
    table(cases, |input| shown(input, Format::Text));
}

#[test]
fn numbers_of_several_words_become_digits() {
    assert_shown(&[
        ("He is eighty-four.", "He is 84."),
        (
            "Buy twenty-five one-way tickets.",
            "Buy 25 one-way tickets.",
        ),
        ("Sixty two came.", "62 came."),
        ("Pay a hundred and five euros.", "Pay 105 euros."),
        ("Pay three thousand two hundred euros.", "Pay 3200 euros."),
        (
            "It is on the twenty-third floor.",
            "It is on the 23rd floor.",
        ),
        ("It was nineteen eighty-four.", "It was 1984."),
    ]);
}

#[test]
fn simple_numbers_and_lookalikes_stay_as_written() {
    let texts = [
        "We have two children and eighty sheep.",
        "Between two hundred and three hundred came.",
        "Take a thirty second break.",
        "I need twenty one-way tickets.",
        "Bring two hundred five-euro notes.",
        "I am at gate 5 among friends.",
        "Allow five to ten minutes.",
        "Half past caring, he left at 17:30.",
        "He was ill, and its cause (i) is unknown.",
    ];
    assert_shown(&texts.map(|text| (text, text)));
}

#[test]
fn times_go_on_the_24_hour_clock() {
    assert_shown(&[
        ("Come at 11:30 pm.", "Come at 23:30."),
        ("Come at 5.45PM today.", "Come at 17:45 today."),
        ("Come at 9 a.m. or at 6p.m.", "Come at 9:00 or at 18:00."),
        ("Come at 12 am, not 12:15 pm.", "Come at 0:00, not 12:15."),
        ("Come at eleven thirty pm.", "Come at 23:30."),
        ("Come at 8 o'clock pm.", "Come at 20:00."),
        ("We work from 11 to 2 pm.", "We work from 11:00 to 14:00."),
        ("We open 11-1am.", "We open 11-1:00."),
        ("We open 12-2am.", "We open 12-2:00."),
        ("We open 6-9am.", "We open 6:00-9:00."),
        ("We rest 2-4pm.", "We rest 14:00-16:00."),
        ("Come at half past seven.", "Come at 7:30."),
        ("Come at a quarter to one.", "Come at 12:45."),
        ("Come at a quarter to 12 pm.", "Come at 11:45."),
    ]);
    assert_eq!(answered("11:30 pm", "", "de"), "23:30");
}

#[test]
fn phone_typing_is_shown_as_prose() {
    assert_shown(&[
        ("dont give her milk", "Don't give her milk."),
        ("i cant come on monday", "I can't come on Monday."),
        ("where is the station", "Where is the station?"),
        ("can u wait", "Can you wait?"),
        ("its too late", "It's too late."),
        ("do it now", "Do it now."),
        ("save file", "save file"),
        ("Prices rise again", "Prices rise again"),
    ]);
    let script = [("Don't go there.", "Geh nicht dorthin.")];
    assert_eq!(
        scripted("Dont go there", Format::Text, &script),
        "Geh nicht dorthin"
    );
}

#[test]
fn a_reason_points_at_what_the_user_wrote() {
    let input = "He is eighty-four today.";
    let model = |_: &str| "Er ist heute 24.".to_owned();
    let findings = translate(input, Format::Text, &english_to("de"), model).findings;
    assert_eq!(&input[findings[0].span.clone().unwrap()], "eighty-four");
}

use qhat_text::Format;

use crate::support::{between, table, translate};

/// Each case is a pair of languages, a text, the model's answer, and what the report adds to that.
#[track_caller]
fn assert_reported(cases: &[(&str, &str, &str, &str)]) {
    let case = |&(pair, input, output, codes)| ((pair, input, output), format!("{output}{codes}"));
    table(
        &cases.iter().map(case).collect::<Vec<_>>(),
        |(pair, input, output): (&str, &str, &str)| {
            translate(input, Format::Line, &between(pair), |_| output.to_owned()).report()
        },
    );
}

#[test]
fn right_translations_pass_in_both_directions() {
    let translations = [
        (
            "de-en",
            "Der Zug kommt morgen um 18:45 Uhr.",
            "The train comes tomorrow at 6:45 pm.",
        ),
        (
            "de-en",
            "Wir haben zwei Kinder und 1.250,50 Euro.",
            "We have two children and 1,250.50 euros.",
        ),
        (
            "es-en",
            "El hotel tiene tres piscinas.",
            "The hotel has 3 pools.",
        ),
        ("es-en", "Pagamos 1,500 pesos.", "We paid 1,500 pesos."),
        (
            "ru-en",
            "В городе живёт 1,5 миллиона человек.",
            "The city has 1.5 million people.",
        ),
        ("fi-sv", "Meillä on kolme lasta.", "Vi har 3 barn."),
        (
            "zh-en",
            "这座城市有1500万人口。",
            "This city has 15 million people.",
        ),
        (
            "zh-en",
            "公司赚了1.5亿元。",
            "The company earned 150 million yuan.",
        ),
        ("zh-en", "他今年三十五岁。", "He is 35 years old."),
        (
            "zh-en",
            "会议在3月5日举行。",
            "The meeting is held on March 5.",
        ),
        ("ja-en", "値段は1万5000円です。", "The price is 15,000 yen."),
        ("ja-en", "ありがとうございました。", "Thank you."),
        ("ko-en", "가격은 3만 원입니다.", "The price is 30,000 won."),
        (
            "ar-en",
            "سنذهب غدا إلى السوق مع 12 طفلا.",
            "Tomorrow we will go to the market with 12 children.",
        ),
        (
            "hi-en",
            "कल हम बच्चों के साथ बाज़ार जाएंगे और फल खरीदेंगे।",
            "Tomorrow we will go to the market with the children.",
        ),
        (
            "th-en",
            "พรุ่งนี้เราจะไปทะเลกับเด็กและเพื่อนของเรา",
            "We go to the sea with friends",
        ),
    ];
    for (pair, text, translation) in translations {
        let reversed = format!("{}-{}", &pair[3..], &pair[..2]);
        assert_reported(&[
            (pair, text, translation, ""),
            (&reversed, translation, text, ""),
        ]);
    }
}

#[test]
fn faults_are_found_between_any_languages() {
    assert_reported(&[
        (
            "zh-en",
            "会议在3月5日举行。",
            "The meeting is held on May 5.",
            " !number-lost",
        ),
        (
            "zh-en",
            "他今年三十五岁。",
            "He is 53 years old.",
            " !number-invented",
        ),
        (
            "fi-sv",
            "Meillä on 3 lasta.",
            "Vi har 4 barn.",
            " !number-changed",
        ),
        (
            "de-en",
            "Er kommt um 18:45 Uhr.",
            "He comes at 6:45 am.",
            " !number-changed",
        ),
        (
            "de-en",
            "Es sind 20 Kilometer.",
            "It is 20 miles.",
            " !quantity-changed",
        ),
        (
            "zh-en",
            "我们明天坐火车去上海看望老朋友。",
            "We go.",
            " !too-short",
        ),
        (
            "zh-en",
            "我们明天坐火车去上海。",
            "Tomorrow we take the 火车 to Shanghai.",
            " !untranslated",
        ),
        (
            "ru-en",
            "Мы завтра поедем домой.",
            "Мы завтра поедем домой.",
            " !untranslated",
        ),
        (
            "en-zh",
            "We take the night train home.",
            "We take the night train home.",
            " !untranslated",
        ),
        (
            "es-en",
            "Soy alérgico a los huevos.",
            "I am allergic to eggs.",
            " !safety-critical",
        ),
    ]);
}

#[test]
fn separators_are_mended_only_where_both_languages_have_fixed_ones() {
    let cases = [
        (("de-en", "Es kostet 1.500."), "It costs 1,500."),
        (("sq-en", "Kushton 1.500."), "It costs 1.500."),
    ];
    table(&cases, |(pair, input)| {
        translate(input, Format::Line, &between(pair), |_| {
            "It costs 1.500.".to_owned()
        })
        .report()
    });
}

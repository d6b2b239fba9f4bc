use qhat_text::{Format, Verdict};

use crate::support::{english_to, prepared, table};

/// Each input must have this poor finding before decoding, or none.
#[track_caller]
fn assert_screened(inputs: &[&str], code: Option<&str>) {
    let cases: Vec<_> = inputs.iter().map(|&input| (input, code)).collect();
    table(&cases, |input| {
        let sentence = prepared(input, Format::Line, &english_to("de")).remove(0);
        sentence
            .findings()
            .iter()
            .find(|finding| finding.verdict == Verdict::Poor)
            .map(|finding| finding.code)
    });
}

#[test]
fn other_languages_are_poor() {
    let inputs = [
        "Wir treffen uns morgen vor dem Rathaus.",
        "DER ZUG FÄHRT HEUTE NICHT NACH BERLIN",
        "Pouvez-vous m'indiquer le chemin de la gare ?",
        "Mâine mergem la munte cu trenul.",
        "¿Dónde puedo comprar un billete de tren?",
        "Vorrei prenotare un tavolo per due.",
        "Ik heb mijn sleutels in de auto laten liggen.",
        "Haluaisin varata huoneen kahdelle hengelle.",
        "Где находится ближайшая аптека?",
        "駅はどこですか。",
        "Moja siostra pracuje w szpitalu.",
        "Yarın sabah trenle Ankara'ya gidiyoruz.",
        "Tôi không tìm thấy chìa khóa.",
        "Tolong ambilkan segelas air minum dingin.",
        "Kesho tutakwenda sokoni kununua matunda.",
        "May aso at pusa ang kapatid ko.",
        "Kiek kainuoja bilietas iki Vilniaus?",
        "Компания Apple представила новый iPhone в Калифорнии.",
        "苹果公司今天发布了新款iPhone和Apple Watch。",
        "ថ្ងៃស្អែកយើងនឹងទៅផ្សារ។",
    ];
    assert_screened(&inputs, Some("wrong-language"));
}

#[test]
fn keyboard_mash_is_poor() {
    assert_screened(
        &[
            "jkl asdfg hjkl",
            "xkcdq zzvbn wqpfj",
            "Sdfsdf sdfgh",
            "kjhsdfkjhsdf",
            "aaaaaaaaaaaa",
        ],
        Some("gibberish"),
    );
}

#[test]
fn text_that_the_vocabulary_mostly_lacks_is_poor() {
    let inputs = [
        "𝐰𝐞 𝐚𝐫𝐞 𝐧𝐨𝐭 𝐢𝐧",
        "\u{FFFD}\u{FFFD}\u{FFFD} \u{FFFD}\u{FFFD} ok",
    ];
    assert_screened(&inputs, Some("unknown-characters"));
}

#[test]
fn everyday_english_labels_and_names_are_not() {
    let inputs = [
        "Cancel",
        "Wi-Fi",
        "ok thx bye",
        "Add cumin, turmeric, coriander, cardamom, fenugreek",
        "nginx redis postgres docker kubernetes setup",
        "omg idk tbh ur gonna luv it lol",
        "ha ha ha ha ha ha",
        "nginx kubectl systemd",
        "Krzysztof Szczęsny",
        "Ludwig Mies van der Rohe",
        "Côte d'Ivoire",
        "Œdipus met Émile in Île-de-France.",
        "Universidad Nacional Autónoma de México",
        "Crème brûlée with café au lait",
        "My name is spelled j o n e s.",
        "The word 東京 means Tokyo.",
        "Hepatic cytochrome inhibitors potentiate warfarin toxicity.",
        "4:20pm and 10:15pm",
    ];
    assert_screened(&inputs, None);
}

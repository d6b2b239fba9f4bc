use std::collections::BTreeMap;

use burn::tensor::Device;
use fastrand::Rng;
use qhat_core::bundle::{Bundle, Choices, Importer};
use qhat_core::search::Hypothesis;
use qhat_core::text::UNKNOWN;
use qhat_core::{Error, Model, Result};
use safetensors::SafeTensors;
use serde_json::{Value, json};

use crate::support::families::{
    CHECKPOINTS, Checkpoint, MARIAN_SEPARATE, MARIAN_SHARED, MARIAN_UNTIED, T5_GATED, import_with,
};
use crate::support::load;

type Files = BTreeMap<String, Vec<u8>>;

fn set(files: &mut Files, file: &str, key: &str, value: Value) {
    let mut json: Value = serde_json::from_slice(&files[file]).unwrap();
    json[key] = value;
    files.insert(file.into(), json.to_string().into());
}

fn altered(checkpoint: &Checkpoint, alter: impl FnOnce(&mut Files)) -> Result<Bundle> {
    let mut files = checkpoint.files();
    alter(&mut files);
    import_with(&files, checkpoint.choices())
}

fn model(checkpoint: &Checkpoint) -> Model {
    let bundle = altered(checkpoint, |_| ()).unwrap();
    load(bundle.into_files(), &Device::flex()).unwrap()
}

#[track_caller]
fn assert_refused(outcome: Result<Bundle>, cause: &str) {
    let message = outcome.err().expect(cause).to_string();
    assert!(
        message.contains(cause),
        "{message:?} does not say {cause:?}"
    );
}

/// The bundle's tasks in words, or the error. An empty `to` or `from` is not given.
fn tasks(files: &Files, to: &str, from: &str, prefix: Option<&str>) -> String {
    let given = |value: &str| (!value.is_empty()).then(|| value.to_owned());
    let choices = Choices {
        to: given(to),
        from: given(from),
        prefix: prefix.map(Into::into),
        ..MARIAN_SHARED.choices()
    };
    let describe = |Bundle { manifest, .. }| {
        let targets = manifest.targets.iter();
        let targets = targets.map(|(to, target)| format!(" {to}={:?}", target.prefix));
        manifest.from.clone() + &targets.collect::<String>()
    };
    import_with(files, choices).map_or_else(|error| error.to_string(), describe)
}

#[test]
fn languages_come_from_the_checkpoint_unless_a_prefix_is_given() {
    let [group, pair, sources, tuned] = CHECKPOINTS.map(|checkpoint| checkpoint.files());
    let (mut chinese, mut unnamed) = (group.clone(), pair.clone());
    set(
        &mut chinese,
        "tokenizer_config.json",
        "target_lang",
        json!("zho"),
    );
    for key in ["source_lang", "target_lang"] {
        set(&mut unnamed, "tokenizer_config.json", key, Value::Null);
    }
    let cases = [
        (
            &group,
            "es,pt-BR",
            "",
            None,
            r#"en es=">>spa<< " pt-BR=">>pt_br<< ""#,
        ),
        (&group, "zh-TW", "", None, r#"en zh-Hant=">>cmn_Hant<< ""#),
        (
            &group,
            "",
            "",
            None,
            "give --to, from es, fr, pt-BR, zh, zh-Hans, zh-Hant",
        ),
        (&chinese, "", "", None, r#"en zh=">>cmn_Hans<< ""#),
        (&pair, "", "", None, r#"en fr="""#),
        (
            &pair,
            "de",
            "en",
            None,
            "does not translate into the language \"de\"; it has fr",
        ),
        (&pair, "", "de", None, "from must be en, unless --prefix"),
        (&pair, "br", "cy", Some(""), r#"cy br="""#),
        (&sources, "fra", "", None, r#"mul fr="""#),
        (&sources, "", "nl", None, r#"nl fr="""#),
        (&unnamed, "", "", None, "give --to"),
        (&unnamed, "fr", "en", None, r#"en fr="""#),
        (&tuned, "fr", "en", None, "give --from, --to and --prefix"),
        (&tuned, "fr", "", Some("go: "), "give --from"),
        (
            &tuned,
            "../x",
            "en",
            Some(""),
            "to must be a language's code",
        ),
        (&tuned, "en", "deu", Some("go: "), r#"de en="go: ""#),
    ];
    for (files, to, from, prefix, expected) in cases {
        let actual = tasks(files, to, from, prefix);
        assert!(actual.contains(expected), "{actual} is not {expected}");
    }
}

#[test]
fn a_checkpoint_that_cannot_work_is_refused_with_the_cause() {
    let cases = [
        (
            MARIAN_SHARED,
            "model_type",
            json!("m2m_100"),
            "model_type is \"m2m_100\"",
        ),
        (
            MARIAN_SHARED,
            "activation_function",
            json!("mish"),
            "activation is \"mish\"",
        ),
        (
            MARIAN_SHARED,
            "d_model",
            json!(1u64 << 40),
            "d_model must be",
        ),
        (
            MARIAN_SHARED,
            "decoder_attention_heads",
            json!(3),
            "among 3 heads",
        ),
        (
            MARIAN_SHARED,
            "decoder_layers",
            json!(0),
            "decoder_layers must be",
        ),
        (
            MARIAN_SHARED,
            "encoder_layers",
            json!(3),
            "no tensor model.encoder.layers.2.",
        ),
        (
            MARIAN_SHARED,
            "decoder_ffn_dim",
            json!(30_000),
            "[20, 16], not [30000, 16]",
        ),
        (
            MARIAN_SHARED,
            "eos_token_id",
            json!(9999),
            "eos_token_id must be",
        ),
        (
            MARIAN_SEPARATE,
            "tie_word_embeddings",
            json!(false),
            "no tensor lm_head.weight",
        ),
        (
            T5_GATED,
            "vocab_size",
            json!(20),
            "more than the translator's 20 tokens",
        ),
        (
            T5_GATED,
            "is_gated_act",
            json!(false),
            "DenseReluDense.wi.weight",
        ),
    ];
    for (checkpoint, key, value, cause) in cases {
        let alter = |files: &mut Files| set(files, "config.json", key, value);
        assert_refused(altered(&checkpoint, alter), cause);
    }
    let beyond = |files: &mut Files| set(files, "vocab.json", "more", json!(5000));
    assert_refused(altered(&MARIAN_SHARED, beyond), "\"more\" is token 5000");
}

#[test]
fn a_missing_or_shortened_file_is_named() {
    for checkpoint in CHECKPOINTS {
        for name in checkpoint
            .files()
            .keys()
            .filter(|name| *name != "tokenizer_config.json")
        {
            assert_refused(altered(&checkpoint, |files| drop(files.remove(name))), name);
            let shorten = |files: &mut Files| {
                let bytes = files.get_mut(name).unwrap();
                bytes.truncate(bytes.len() - 9);
            };
            assert_refused(altered(&checkpoint, shorten), name);
        }
    }
}

#[test]
fn a_wrong_language_is_refused_before_the_weights_are_asked_for() {
    let choices = Choices {
        to: Some("ja".into()),
        ..MARIAN_SHARED.choices()
    };
    let outcome = Importer::new(choices).run(|name| {
        assert!(!name.contains("model."), "{name} was asked for");
        Ok::<_, Error>(MARIAN_SHARED.files().remove(name))
    });
    assert_refused(outcome, "\"ja\"");
}

#[test]
fn a_tied_tensor_is_found_under_any_of_its_names() {
    let rename = |files: &mut Files| {
        let tensors = SafeTensors::deserialize(&files["model.safetensors"]).unwrap();
        let renamed = tensors
            .tensors()
            .into_iter()
            .map(|(name, view)| (name.replace("model.decoder.embed_tokens", "lm_head"), view));
        let bytes = safetensors::serialize(renamed, None).unwrap();
        assert_ne!(bytes.len(), files["model.safetensors"].len());
        files.insert("model.safetensors".into(), bytes);
    };
    let [plain, renamed] = [
        altered(&MARIAN_SEPARATE, |_| ()),
        altered(&MARIAN_SEPARATE, rename),
    ];
    assert!(plain.unwrap().files == renamed.unwrap().files);
}

#[test]
fn an_untied_t5_that_transformers_5_calls_tied_keeps_its_output_layer() {
    let resaved = altered(&T5_GATED, |files| {
        set(files, "config.json", "tie_word_embeddings", json!(true));
        set(files, "config.json", "scale_decoder_outputs", json!(false));
    });
    assert!(resaved.unwrap().files == altered(&T5_GATED, |_| ()).unwrap().files);
}

#[test]
fn a_t5_with_only_a_tokenizer_json_cuts_text_the_same() {
    let listed = altered(&T5_GATED, |files| {
        files.remove("spiece.model");
        let listed = include_bytes!("../fixtures/t5-gated/tokenizer.json");
        files.insert("tokenizer.json".into(), listed.into());
    });
    let listed = load(listed.unwrap().into_files(), &Device::flex()).unwrap();
    let text = "The ﬁne  café: 日本 </s> <extra_id_0>";
    assert_eq!(
        listed.source_tokens(text),
        model(&T5_GATED).source_tokens(text)
    );
}

#[test]
fn marian_writes_text_and_marks_what_it_cannot_spell() {
    let write = |checkpoint, text| {
        let model = model(checkpoint);
        let tokens = model.target_tokens(text);
        model.target_text(
            &Hypothesis {
                tokens,
                ..Hypothesis::default()
            },
            "",
        )
    };
    assert_eq!(
        write(&MARIAN_SHARED, "la fenêtre 日本"),
        format!("la fenêtre {UNKNOWN}")
    );
    assert_eq!(
        write(&MARIAN_SEPARATE, "la fenêtre 日本"),
        "la fenêtre 日本"
    );
}

#[test]
fn text_that_spells_a_special_token_stays_text() {
    let model = model(&MARIAN_SHARED);
    let [french, end] = model.source_tokens("")[..] else {
        panic!("the prefix is one token");
    };
    let tokens = model.tokeniser.source_tokens(">>fra<< </s>");
    assert!(!tokens.contains(&french) && !tokens.contains(&end));
}

#[test]
fn damaged_pytorch_files_never_panic() {
    let (mut rng, mut refused) = (Rng::with_seed(5), 0);
    for checkpoint in [MARIAN_SHARED, MARIAN_UNTIED].iter().cycle().take(200) {
        let damage = |files: &mut Files| {
            // Both layouts open with the pickle.
            files.get_mut("pytorch_model.bin").unwrap()[rng.usize(..8000)] = rng.u8(..);
        };
        refused += usize::from(altered(checkpoint, damage).is_err());
    }
    assert!(refused > 100, "only {refused} were noticed");
}

use burn::tensor::Device;
use fastrand::Rng;
use qhat_core::Pipeline;
use qhat_core::bundle::{FileEntry, Loader, Precision, Stage, import};
use qhat_core::pipeline::Options;
use serde_json::{Value, json};

use crate::support::{Files, bundle, load, tiny};

fn files() -> Files {
    bundle(Precision::COMPACT).into_files()
}

#[track_caller]
fn assert_refused(files: Files, cause: &str) {
    let message = load(files, &Device::flex()).err().expect(cause).to_string();
    assert!(
        message.contains(cause),
        "{message:?} does not say {cause:?}"
    );
}

#[test]
fn a_bundle_without_a_dictionary_says_so_and_loads() {
    let mut bundle = bundle(Precision::COMPACT);
    let has_dictionary = |files| load(files, &Device::flex()).unwrap().dictionary.is_some();
    assert!(has_dictionary(files()));
    for target in bundle.manifest.targets.values_mut() {
        target.dictionary = None;
    }
    let files = bundle.into_files();
    let manifest = String::from_utf8_lossy(&files[files.len() - 1].1);
    assert!(manifest.contains("\"dictionary\": null"));
    assert!(!has_dictionary(files));
}

#[test]
fn a_damaged_file_is_refused_with_its_name_and_the_cause() {
    type Damage = fn(&mut Vec<u8>);
    let damages: [(Damage, &str); 4] = [
        (|bytes| bytes.truncate(100), "is cut short"),
        (Vec::clear, "is cut short"),
        (|bytes| bytes[0] ^= 1, "is corrupt"),
        (
            |bytes| *bytes = b"\n<!DOCTYPE html><title>Not found</title>".into(),
            "is an HTML page",
        ),
    ];
    for at in 0..files().len() {
        for (damage, cause) in damages {
            let mut files = files();
            damage(&mut files[at].1);
            assert_refused(files.clone(), cause);
            assert_refused(files.clone(), &files[at].0);
        }
    }
}

#[test]
fn an_absurd_manifest_is_refused_with_the_cause() {
    let cases = [
        ("/format", json!(3), "format version 3"),
        (
            "/tokeniser/name",
            json!("../secret"),
            "not a plain file name",
        ),
        ("/encoder/0/size", json!(1u64 << 40), "over the limit"),
        ("/targets", json!({}), "lists no language"),
        (
            "/translator/layer_norm_epsilon",
            json!(-1),
            "layer_norm_epsilon is -1",
        ),
        ("/decoder", json!([]), "lists no weights"),
        ("/translator/d_model", json!(1u64 << 40), "d_model must be"),
        ("/translator/d_ff", json!(20_000), "not [32, 20000]"),
        (
            "/translator/num_layers",
            json!(3),
            "no tensor encoder.block.2",
        ),
        (
            "/translator/eos_token_id",
            json!(80),
            "eos_token_id must be",
        ),
        (
            "/checkpoint/sha256",
            json!("another"),
            "the predictor was fitted to",
        ),
        (
            "/targets/de/predictor/to",
            json!("fr"),
            "the predictor was fitted to",
        ),
        (
            "/targets/de/predictor/config/windows",
            json!([0]),
            "a window must be",
        ),
    ];
    for (pointer, value, cause) in cases {
        let mut files = files();
        let (_, bytes) = files.last_mut().unwrap();
        let mut manifest: Value = serde_json::from_slice(bytes).unwrap();
        *manifest.pointer_mut(pointer).unwrap() = value;
        *bytes = manifest.to_string().into();
        assert_refused(files, cause);
    }
}

#[test]
fn damage_under_a_matching_checksum_never_panics() {
    let (mut rng, mut refused) = (Rng::with_seed(11), 0);
    for _ in 0..150 {
        let mut bundle = bundle(Precision::COMPACT);
        let manifest = &mut bundle.manifest;
        let entry = rng
            .choice([
                &mut manifest.tokeniser,
                &mut manifest.encoder[0],
                &mut manifest.decoder[0],
            ])
            .unwrap();
        let bytes = bundle.files.get_mut(&entry.name).unwrap();
        let at = rng.usize(..bytes.len());
        bytes[at] = rng.u8(..);
        *entry = FileEntry::describe(&entry.name, bytes);

        let outcome = load(bundle.into_files(), &Device::flex()).and_then(|model| {
            pollster::block_on(Pipeline::new(model).run("We sing.".into(), Options::default()))
        });
        if let Err(error) = outcome {
            assert_eq!(error.code(), "invalid-model");
            refused += 1;
        }
    }
    assert!(refused > 20, "only {refused} were noticed");
}

#[test]
fn assessing_works_before_the_decoder_has_arrived() {
    let bundle = bundle(Precision::COMPACT);
    let mut loader = Loader::new(bundle.manifest, Some("DE-at")).unwrap();
    for file in loader.files(Stage::Encoder) {
        loader
            .add(
                &file.name,
                bundle.files[&file.name].clone(),
                &Device::flex(),
            )
            .unwrap();
    }
    let mut pipeline = Pipeline::new(loader.model().unwrap());
    let assessed = pipeline.run(
        "We sing.".into(),
        Options {
            assess_only: true,
            ..Options::default()
        },
    );
    assert!(
        pollster::block_on(assessed).unwrap().sentences[0]
            .q_hat
            .is_some()
    );
    let refusal = pipeline
        .submit("We sing.".into(), Options::default())
        .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "the model's decoder has not been loaded"
    );
}

#[test]
fn an_unknown_language_is_refused_with_the_known_ones() {
    let expected = "this model does not translate into the language \"ja\"; it has de";
    assert_eq!(
        Loader::new(bundle(Precision::F32).manifest, Some("ja"))
            .err()
            .unwrap()
            .to_string(),
        expected
    );
    assert_eq!(
        import(&tiny::checkpoint(), Some("ja"), Precision::F32)
            .err()
            .unwrap()
            .to_string(),
        expected
    );
}

#[test]
fn importing_twice_gives_the_same_bytes() {
    assert_eq!(files(), files());
}

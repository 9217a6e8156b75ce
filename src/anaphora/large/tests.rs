use rten_onnx::onnx::{ModelProto, NodeProto, TensorProto};

use super::*;
use crate::anaphora::document::Document;
use crate::anaphora::features::symbols::Symbols;
use crate::syntax::{TreeFormat, read_tree};

fn read(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The shipped model, after `change` to one of its encoder's tensors.
fn changed(name: &str, change: impl FnOnce(&mut TensorProto)) -> Stored {
    let mut stored = Stored::from_bytes(&read("models/anaphora-large.bin")).unwrap();
    let mut onnx = ModelProto::parse_buf(&stored.onnx).unwrap();
    let graph = onnx.graph.as_mut().unwrap();
    graph.node.push(NodeProto { op_type: Some("Gather".into()), ..NodeProto::default() });
    let name = format!("network.{name}");
    change(graph.initializer.iter_mut().find(|tensor| tensor.name.as_ref() == Some(&name)).unwrap());
    stored.onnx = onnx.write_buf().unwrap();
    stored
}

fn scale(tensor: &mut TensorProto, factor: f32) {
    for value in tensor.raw_data.as_mut().unwrap().get_mut().as_chunks_mut().0 {
        *value = (factor * f32::from_le_bytes(*value)).to_le_bytes();
    }
}

fn probe(model: &LargeModel) -> Result<Vec<Scores>> {
    let probe = String::from_utf8(read("tests/fixtures/anaphora/corpus/bakery.knp")).unwrap();
    let tree = read_tree(&probe, TreeFormat::Knp).unwrap();
    let document = Document::new(&tree);
    let text = Described::new(&document, &model.joint.word_table, Symbols::default());
    let (mut passage, features) = Passage::unnumbered(&text, 0..document.phrases.len(), inputs::EXTENT);
    model.run_encoder(&text, &mut passage, &features)
}

/// `encoder/train.py` writes the scores of the probe with each model. Rust rounds the inputs of its products.
fn assert_scores_of_pytorch(file: &[u8]) {
    let scores = probe(&LargeModel::from_bytes(file).unwrap()).unwrap();
    let expected: Vec<Scores> = serde_json::from_slice(&read("tests/fixtures/anaphora/large-scores.json")).unwrap();
    assert_eq!(scores.len(), expected.len());
    assert!(scores.len() > 40);
    for (score, expected) in scores.as_flattened().iter().zip(expected.as_flattened()) {
        assert!((score - expected).abs() < 0.005, "{score} in Rust, {expected} in PyTorch");
    }
}

#[test]
fn rust_gives_the_scores_that_pytorch_gave() {
    assert_scores_of_pytorch(&read("models/anaphora-large.bin"));
}

/// The released file itself is too large to keep as a fixture.
#[test]
fn weights_laid_out_as_in_the_first_release_give_the_same_scores() {
    let stored = changed("neighbour_bias.weight", |tensor| {
        tensor.name = Some("mul_328".into());
        scale(tensor, 8.0);
    });
    assert_scores_of_pytorch(&FIRST_FORMAT.write(&stored));
}

#[test]
fn damaged_weights_are_refused_by_name() {
    type Damage = fn(&mut TensorProto);
    let cases: [(&str, Damage, &str); 5] = [
        ("layers.2.key.bias", |tensor| tensor.name = None, "layers.2.key.bias"),
        ("layers.0.widen.bias", |tensor| tensor.dims = vec![1 << 40], "layers.0.widen"),
        ("pieces.multiples", |tensor| tensor.raw_data.as_mut().unwrap().get_mut().truncate(9), "pieces"),
        ("pooled.step", |tensor| tensor.dims = vec![-1, 1], "pooled"),
        ("second.output.bias", |tensor| scale(tensor, f32::NAN), "no scores"),
    ];
    for (name, damage, cause) in cases {
        let error = LargeModel::from_stored(changed(name, damage)).and_then(|model| probe(&model)).unwrap_err();
        assert!(error.code == crate::ErrorCode::InvalidModel && error.message.contains(cause), "{error}");
    }
}

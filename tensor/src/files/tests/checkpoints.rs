use std::fs;

use super::binding::{function, loaded, numbered, parameter, signature};
use super::*;
use DType::*;

const LLAMA: [&str; 6] = [
    "lm_head.weight",
    "model.embed_tokens.weight",
    "model.layers.0.mlp.up_proj.weight",
    "model.layers.1.mlp.up_proj.weight",
    "model.layers.1.self_attn.q_norm.weight",
    "model.norm.weight",
];

/// The key for each name, or an empty one.
fn keys(set: &TensorSet, names: &[&str]) -> Result<Vec<String>, FileError> {
    let arguments = set.arguments(&function(names))?;
    Ok(arguments.iter().map(|shards| shards.as_ref().map_or("", Shards::name).into()).collect())
}

fn write(path: PathBuf, keys: &[&str]) {
    let tensors = keys.iter().map(|key| (key, tensor(I32, &[], [key.len() as i32])));
    save(&path, &tensors.collect::<Vec<_>>());
}

#[test]
fn a_parameter_is_found_however_a_frontend_spells_it() {
    let cases = [
        ("l__self___model_layers__modules__1___mlp_up_proj_weight", LLAMA[3]),
        ("L__self___layers__modules__0___mlp_up_proj.weight", LLAMA[2]),
        ("L_self_modules_model_modules_norm_parameters_weight_", LLAMA[5]),
        ("l__self___norm_weight", LLAMA[5]),
        ("p_model_layers_0_mlp_up_proj_weight", LLAMA[2]),
        ("model.model.norm.parametrizations.weight.original", LLAMA[5]),
        ("_orig_mod.module.lm_head.weight", LLAMA[0]),
        ("language_model.model.layers.0.mlp.up_proj.weight", LLAMA[2]),
        ("q_norm.weight", LLAMA[4]),
        ("params['layers'][1]['mlp'].up_proj['weight']", LLAMA[3]),
        ("getattr_l__self___stages_0_layer___2___conv_weight", "stages.0.layer.2.conv.weight"),
        ("l__self___embeddings_layer_norm_bias", "bert.embeddings.LayerNorm.beta"),
        ("transformer.h.0.ln_1.bias", "h.0.ln_1.bias"),
        ("fc.bias", "model_state_dict/module.fc.bias"),
    ];
    for (name, key) in cases {
        let others = LLAMA.into_iter().filter(|&other| other != key);
        let set = numbered(&others.chain([key, "ema/module.fc.bias"]).collect::<Vec<_>>());
        assert_eq!(keys(&set, &[name]).unwrap(), [key], "{name}");
    }
}

#[test]
fn a_name_that_only_resembles_a_key_gets_nothing() {
    let set = numbered(&[&LLAMA[..5], &["decoder_input_ids", "f/%x", "g/arg1"]].concat());
    for name in [
        "model.layers.2.mlp.up_proj.weight",
        "model.norm.weight",
        "model.mlp.up_proj.weight",
        "input_ids",
        "x",
        "arg1",
    ] {
        assert_eq!(keys(&set, &[name]).unwrap(), [""], "{name}");
    }
    let base = numbered(&["norm.weight", "embed.weight", "head.weight"]);
    assert_eq!(keys(&base, &["layers.7.norm.weight"]).unwrap(), [""]);
    let names = ["text.embed.weight", "text.head.weight", "vision.norm.weight"];
    assert_eq!(keys(&base, &names).unwrap(), ["embed.weight", "head.weight", ""]);
}

#[test]
fn no_guess_is_made_between_two_tensors_or_two_arguments() {
    let error = keys(&numbered(&LLAMA), &[LLAMA[2], "mlp.up_proj.weight"]).unwrap_err();
    assert!(error.cause().contains(&format!("fits 2 tensors: `{}`, `{}`", LLAMA[2], LLAMA[3])), "{error}");
    let error = keys(&numbered(&["w"]), &["params['w']", "grads['w']"]).unwrap_err();
    assert!(error.cause().starts_with("`w` fits both argument 0"), "{error}");
}

#[test]
fn a_sharded_folder_is_read_by_its_index_and_a_lost_shard_spoils_only_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    write(path("a.safetensors"), &["one.weight", "stale.weight"]);
    write(path("b.safetensors"), &["stale.weight"]);
    let map =
        r#""one.weight": "a.safetensors", "stale.weight": "b.safetensors", "lost.weight": "c.safetensors""#;
    let index = path("model.safetensors.index.JSON");
    fs::write(&index, format!("\u{feff}{{\"weight_map\":\r\n{{{map}}}}}")).unwrap();
    for set in [folder.path(), &index].map(|path| TensorSet::open(path).unwrap()) {
        assert_eq!(load(&set, "one.weight"), [tensor(I32, &[], [10])]);
        assert_eq!(set.get("stale.weight").unwrap().unwrap().shared().unwrap().path(), path("b.safetensors"));
        assert_eq!(set.get("lost.weight").unwrap_err().path(), path("c.safetensors"));
    }
    assert!(InputFiles::at([folder.path()]).refuse_as_output(&index).is_err());
    fs::write(&index, r#"{"weight_map": {"w": "../a.safetensors"}}"#).unwrap();
    assert!(TensorSet::open(folder.path()).unwrap_err().cause().ends_with("outside the folder"));
    fs::write(&index, "{\n").unwrap();
    assert_eq!(TensorSet::open(folder.path()).unwrap_err().path(), index);
}

#[test]
fn an_index_or_a_config_past_the_limit_is_refused_unread() {
    for name in ["model.safetensors.index.json", "config.json"] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path().join("model-00001-of-00001.safetensors"), &["fc.weight"]);
        fs::File::create(folder.path().join(name)).unwrap().set_len((32 << 20) + 1).unwrap();
        let error = TensorSet::open(folder.path()).unwrap_err();
        assert!(error.path().ends_with(name) && error.cause().contains("33554432 at most"), "{error}");
    }
}

#[test]
fn an_index_of_too_many_files_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let entries: Vec<_> = (0..=1 << 14).map(|n| format!(r#""w{n}": "{n}.safetensors""#)).collect();
    let index = format!(r#"{{"weight_map": {{{}}}}}"#, entries.join(","));
    fs::write(folder.path().join("model.safetensors.index.json"), index).unwrap();
    assert!(TensorSet::open(folder.path()).unwrap_err().cause().contains("16384 files at most"));
}

#[test]
fn a_name_is_found_by_an_ending_of_64_words_at_most() {
    let key = "a.".repeat(10_000) + "weight";
    let is_found =
        |words: usize| keys(&numbered(&[&key]), &[&("a.".repeat(words - 1) + "weight")]).unwrap() == [&*key];
    assert_eq!([64, 65].map(is_found), [true, false]);
}

#[test]
fn the_head_is_the_embedding_unless_the_config_unties_them() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("model-00001-of-00002.safetensors"), &["transformer.wte.weight"]);
    write(folder.path().join("model-00002-of-00002.safetensors"), &["transformer.wpe.weight"]);
    let head = |config: &str| {
        fs::write(folder.path().join("config.json"), config).unwrap();
        keys(&TensorSet::open(folder.path()).unwrap(), &["l__self___lm_head_weight", "wte.weight"])
            .unwrap()
            .remove(0)
    };
    assert_eq!(
        ["{}", r#"{"limit": -Infinity, "tie_word_embeddings": true}"#].map(head),
        ["transformer.wte.weight"; 2]
    );
    let notes = TensorSet::open(folder.path()).unwrap().notes(&function(&["lm_head.weight"]));
    assert!(
        notes[0].ends_with("1 by a tied weight, as `transformer.wte.weight` for `lm_head.weight`"),
        "{notes:?}"
    );
    let untied = [r#"{"tie_word_embeddings": false}"#, r#"{"decoder": {"tie_word_embeddings": false}}"#];
    assert_eq!(untied.map(head), [""; 2]);
}

#[test]
fn a_file_may_note_which_weight_stands_for_another() {
    let header =
        r#"{"__metadata__": {"b.w": "a.w"}, "a.w": {"dtype": "U8", "shape": [], "data_offsets": [0, 1]}}"#;
    let set = open(&[&(header.len() as u64).to_le_bytes(), header.as_bytes(), &[7]].concat()).unwrap();
    assert_eq!(load(&set, "b.w"), [tensor(U8, &[], [7])]);
}

#[test]
fn several_files_share_the_arguments_but_not_one_argument() {
    let named =
        |file: &str, key: &str| TensorSet::from_named(file, [(key.into(), vec![tensor(I32, &[], [1])])]);
    let alone = |file: &str| TensorSet::from_list(file, [vec![tensor(I32, &[], [2])]]);
    let keys = |sets, names| keys(&TensorSet::joined(sets).unwrap(), names);
    assert_eq!(
        keys(vec![named("a", "w"), alone("prompt.npy"), alone("mask.npy")], &["ids", "w", "mask"]).unwrap(),
        ["prompt", "w", "mask"]
    );
    assert_eq!(keys(vec![named("a", "w"), named("b", "f/arg0")], &["w"]).unwrap(), ["f/arg0"]);
    assert_eq!(
        keys(vec![named("a", "w"), named("b", "w")], &["w"]).unwrap_err().cause(),
        "both a and b hold `w`"
    );
    let error = keys(vec![named("a", "w"), named("b", "arg0")], &["w"]).unwrap_err();
    assert!(error.cause().starts_with("both `w` of a and `arg0` of b fit"), "{error}");
    assert!(keys(vec![named("a", "w"), alone("prompt.npy")], &["ids", "w", "mask"]).is_err());
    assert!(keys(vec![named("a", "w"), named("b", "module.w")], &["w"]).is_err());
    let numbered = keys(vec![alone("ids.npy"), alone("mask.npy")], &["args_1", "args_0"]);
    assert_eq!(numbered.unwrap(), ["mask", "ids"]);
}

#[test]
fn only_floats_are_rounded_and_only_on_request() {
    let convert = |from: DType, to: DType, rounds: bool| {
        let set = TensorSet::from_list("given", [vec![tensor(from, &[1, 1, 3], [257, 259, 4099])]])
            .with_rounding(rounds);
        loaded(&set.arguments(&signature([parameter(to, &[1, 3])]))?[0])
    };
    for from in [F32, F64] {
        assert_eq!(convert(from, BF16, true).unwrap(), [tensor(BF16, &[1, 3], [256, 260, 4096])]);
    }
    assert!(convert(F32, F16, false).unwrap_err().cause().contains("--round-inputs"));
    let large = TensorSet::from_list("given", [vec![tensor(F32, &[], [1_000_000])]]).with_rounding(true);
    assert!(loaded(&large.arguments(&signature([parameter(F16, &[])])).unwrap()[0]).is_err());
    assert!(!convert(I32, BF16, true).unwrap_err().cause().contains("--round-inputs"));
}

#[test]
fn a_quantized_weight_without_its_scale_is_refused() {
    let set = numbered(&["fc.weight", "fc.weight_scale_inv"]);
    let floats = |names: &[&str]| {
        let mut function = function(names);
        function.parameters.iter_mut().for_each(|parameter| parameter.dtype = F32);
        set.arguments(&function)
    };
    assert!(floats(&["fc.weight"]).unwrap_err().cause().contains("`fc.weight_scale_inv`"));
    assert!(floats(&["fc.weight", "fc.weight_scale_inv"]).is_ok());
}

#[test]
fn a_name_leads_back_to_its_parameter_in_the_model() {
    let cases = [
        ("model.fc_1.parametrizations.weight.original", "model.fc_1.weight"),
        ("l__self___fc_2_weight", "fc[._]2[._]weight"),
        ("l__self___lm_head_weight", "lm_head.weight"),
        ("params['fc*'][0].weight", "fc[*].0.weight"),
    ];
    let patterns = numbered(&LLAMA).parameter_patterns(&function(&cases.map(|(name, _)| name)));
    assert_eq!(patterns, cases.map(|(_, pattern)| Some(pattern.to_owned())));
}

#[test]
fn a_missing_weight_does_not_get_that_of_another_module() {
    let set = numbered(&["fc.weight", "classifier.weight"]);
    assert_eq!(keys(&set, &["fc.weight", "l__self___pre_classifier_weight"]).unwrap(), ["fc.weight", ""]);
    let moved = numbered(&["language_model.model.fc.weight"]);
    assert_eq!(
        keys(&moved, &["model.language_model.fc.weight"]).unwrap(),
        ["language_model.model.fc.weight"]
    );
}

#[test]
fn an_override_keeps_the_capitals_of_a_traced_name() {
    let patterns =
        numbered(&["x"]).parameter_patterns(&function(&["L__self___block_0_SelfAttention_q.weight"]));
    assert_eq!(patterns, [Some("block[._]0[._]SelfAttention[._]q[._]weight".into())]);
}

#[test]
fn a_models_only_safetensors_file_may_have_any_name() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("consolidated.safetensors"), &["fc.weight"]);
    fs::write(folder.path().join("config.json"), "{}").unwrap();
    assert_eq!(keys(&TensorSet::open(folder.path()).unwrap(), &["fc.weight"]).unwrap(), ["fc.weight"]);
}

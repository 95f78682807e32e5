"""Fills fuzz/corpus from the project's examples and test files."""

import hashlib
import json
import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tensor/src/files/tests/data"


def add(target: str, seed: str | bytes) -> None:
    data = seed.encode() if isinstance(seed, str) else seed
    folder = ROOT / "fuzz/corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)


def parts(pattern: str, separator: str = "// -----") -> Iterator[str]:
    for path in sorted(ROOT.glob(pattern)):
        yield from path.read_text(encoding="utf-8").split(separator)


def bare(module: str) -> str:
    """Drops comments and expected values, which would pin the shapes."""
    return re.sub(r" \{example\.value[^}]*\}|//.*\n", "", module).strip()


def add_modules() -> None:
    for part in parts("[!f]*/tests/**/*.mlir"):
        add("mlir", re.sub(r"//.*\n", "", part))
    for part in [
        *parts("examples/ops/**/*.mlir"),
        *parts("examples/ops/**/*.mlir", "\n\n"),
    ]:
        add("mlir", part)
        add("run", bare(part))


def add_formats() -> None:
    for part in parts("dialect-stablehlo/tests/*/*.mlir"):
        add("formats", part)
        # One op at a time, so that a change to it decides whether the module verifies.
        if head := re.search(r"func\.func @\w+\(.*\) \{\n", part):
            for op in re.findall(
                r"(?m)^ *(?:%\S+ = )?\"?(?:stablehlo|chlo|sdy)\..*[^{]\n", part
            ):
                add("formats", f"{head[0]}{op}return\n}}")
    for dialect in ["stablehlo", "chlo", "sdy", "ttnn"]:
        for part in parts(f"examples/ops/{dialect}/*.mlir", "\n\n"):
            add("formats", bare(part))
    for attribute in parts("dialect-ttnn/tests/attributes.txt", "\n"):
        add("formats", attribute)


def add_checkpoints() -> None:
    tests = (ROOT / "tensor/src/files/tests/checkpoints.rs").read_text(encoding="utf-8")
    names = sorted(set(re.findall(r'"(\S*(?:weight|bias|beta)[^\s"]*)"', tests)))
    keys = ["model.embed_tokens.weight", "model.norm.weight", "fc.weight", "fc.bias"]
    shards = {f"model-0000{n}-of-00002.safetensors": keys[n - 1 :: 2] for n in (1, 2)}
    index = {
        "weight_map": {key: shard for shard, held in shards.items() for key in held}
    }
    config = {"tie_word_embeddings": True, "text_config": {"limit": float("inf")}}
    files = {shard: "\n".join(held) for shard, held in shards.items()}
    for name in names:
        for folder in [
            {"model.safetensors.index.json": json.dumps(index), **files},
            {"config.json": json.dumps(config), **files},
            {"model.safetensors": "\n".join([*keys, name]), "config.json": "{}"},
        ]:
            contents = "".join(f"\n=== {file}\n{text}" for file, text in folder.items())
            add("checkpoint", f"{name}\nlm_head.weight{contents}")


def add_logs() -> None:
    log = (ROOT / "examples/irs/compile.log").read_text(encoding="utf-8")
    add("log", log)
    add("log", "".join(f"2026-03-04T09:15:10.5Z {line}\n" for line in log.splitlines()))
    heading = "// -----// IR Dump After CSE (cse) //----- //\n"
    for part in parts("examples/irs/*.mlir"):
        function = part[part.index("  func.func") : part.rindex("}")]
        add("log", f"{heading}{part}\n{heading}{function}\n{heading}{function}")
        add("log", f"{heading}module {{\n{part}}}\n\n{heading}{part}")
        add("log", f"It fails:\n```mlir\n{part}```\n")
        add("log", "".join(re.findall(r" *%\d+ = .*\n", part)))


def add_pipelines() -> None:
    pipeline = ""
    for part in parts("tools/tests/passes/*.mlir"):
        if run := re.search(r"// RUN: *--(.*)", part):
            flags = re.sub(r'="([^"]*)"|=(\S+)', r"{\1\2}", run[1])
            pipeline = flags.replace(" --", ",")
        add("pipeline", f"builtin.module(func.func({pipeline}))")
        add("pipeline", f"{pipeline}\n{bare(part)}")
        add("run", bare(part))


def add_specs() -> None:
    spec = (ROOT / "examples/named_ops.tc").read_text(encoding="utf-8")
    for function in parts("examples/named_ops.mlir", "\n\n"):
        add("tc", f"{spec}// -----\n{bare(function)}")
    tests = (ROOT / "golden/src/tc/tests.rs").read_text(encoding="utf-8")
    for definition in re.findall(r'"(def [^"]*)"', tests):
        add("tc", definition)


def tensorbin(encoding: int, size: int) -> bytes:
    """A 3x20 matrix in one tile of `size` bytes. All tables share one vtable."""
    root, spec, layout, page, tile, shard = tables = 5, 11, 17, 23, 29, 43
    links = {root + 1: spec, root + 3: 41, spec + 1: 35, spec + 2: layout}
    links |= {layout + 3: page, layout + 5: 38, page + 1: tile, 42: shard, 45: 49}
    words = [20, 14 | 24 << 16, 4 | 8 << 16, 12 | 16 << 16, 20] + [0] * 49
    for table in tables:
        words[table] = 4 * table - 4
    for source, target in links.items():
        words[source] = 4 * (target - source)
    words[layout + 1 : layout + 3] = encoding, 2
    words[tile + 1 : tile + 3] = 32, 32
    words[35:42] = 2, 3, 20, 2, 32, 32, 1  # The shape, its alignment, and one shard.
    words[shard + 1], words[51] = 1, size
    return struct.pack("<Q54I", 4 * len(words), *words) + bytes(size)


def add_tensor_files() -> None:
    for encoding, size in [(0, 2048), (3, 1088), (4, 576)]:
        add("tensorbin", tensorbin(encoding, size))
    for path in DATA.glob("*.*[!y]"):
        target = "pickle" if path.suffix == ".pt" else "tensorbin"
        add(target, path.read_bytes())
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                for name in archive.namelist():
                    add(target, archive.read(name))
    header = json.dumps({"x": {"dtype": "I16", "shape": [2], "data_offsets": [0, 4]}})
    add("tensorbin", struct.pack("<Q", len(header)) + header.encode() + bytes(4))


def write_dictionary(target: str, *folders: str) -> None:
    """The keywords of a parser are the short strings and the formats' literals in its source."""
    source = "".join(part for folder in folders for part in parts(f"{folder}/**/*.rs"))
    words = set(re.findall(r'"([\w#{}<>=.-]{2,40})"', source, re.ASCII))
    words |= set(re.findall(r"`(\w{2,40})`", source, re.ASCII))
    lines = "".join(f'"{word}"\n' for word in sorted(words))
    (ROOT / f"fuzz/corpus/{target}.dict").write_text(lines)


add_modules()
add_formats()
add_checkpoints()
add_logs()
add_pipelines()
add_specs()
add_tensor_files()
for target in ["mlir", "run"]:
    write_dictionary(target, "ir/src/text", "dialect-ttir/src/upgrade")
for target in ["pickle", "tensorbin"]:
    write_dictionary(target, "tensor/src/files/format")
write_dictionary(
    "formats", "ir/src/text", "dialect-stablehlo/src", "dialect-ttnn/src/kinds"
)
write_dictionary("checkpoint", "tensor/src/files")
write_dictionary("log", "tools/src/logs", "tools/src/stages")
write_dictionary("pipeline", "ir/src/pass", "dialect-ttir/src/passes")
write_dictionary("tc", "golden/src/tc")

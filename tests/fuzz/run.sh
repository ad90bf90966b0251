#!/usr/bin/env bash
# Fuzzes each named target, or all of them: tests/fuzz/run.sh SECONDS [TARGET...]
# An input that fails is left in target/fuzz/. Once it is mended, it belongs in tests/fuzz/cases/.
set -euo pipefail

seconds=$1
shift
host=$(rustc -vV | sed -n 's/^host: //p')
coverage="-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3"
coverage+=" -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table"

# Naming the target keeps the instrumentation out of build scripts.
RUSTFLAGS="--cfg fuzzing $coverage" cargo build --locked -p crd-playground-fuzz --profile fuzz --target "$host"
PYTHONPATH=tests/conformance python3 -B tests/fuzz/seed.py target/fuzz/corpus

status=0
for target in ${*:-$(ls target/fuzz/corpus)}; do
  echo "== $target"
  FUZZ_TARGET=$target "target/$host/fuzz/fuzz" "target/fuzz/corpus/$target" -max_total_time="$seconds" \
    -max_len=6000 -timeout=30 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="target/fuzz/$target-" || status=1
done
exit $status

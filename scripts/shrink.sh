#!/bin/bash
# Optimises a wasm file in place for its size after brotli. Functions with like names have like code, so they
# are put side by side. The skipped passes make the file shorter but less repetitive, which costs more than it saves.
set -euo pipefail

wasm-opt --debuginfo --reorder-functions-by-name "$1" -o "$1"
wasm-opt -Oz --traps-never-happen --low-memory-unused --zero-filled-memory --one-caller-inline-max-function-size=40 \
  --skip-pass={merge-similar-functions,reorder-functions,local-cse,code-pushing,code-folding} \
  --strip-debug --strip-producers "$1" -o "$1"

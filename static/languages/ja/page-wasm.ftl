# en 65a489
wasm-interrupted = { $name }をダウンロードできませんでした。ネットワークに接続できないか、ファイルがブロックされている可能性があります。
# en c544b2
wasm-status = サーバーが{ $name }に対して{ $status }を返しました。サイトが更新された直後かもしれません。
# en ee72bf
wasm-damaged = { $name }が破損しているか、ブラウザーが古すぎます。ブラウザーのメッセージ: { $message }
# en ada3d1
wasm-absent = このブラウザーはWebAssemblyに対応していないか、ロックダウンモードなどで無効になっています。
# en 45096f
wasm-forbidden = このサイトのContent-Security-PolicyがWebAssemblyを禁止しています。script-srcに'wasm-unsafe-eval'が必要です。

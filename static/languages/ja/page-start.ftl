# en d4f276
start-loading = Playgroundを読み込んでいます…
# en 79185e
start-requirements = JavaScriptとWebAssemblyを使ってブラウザー内で動作します。Chrome 111、Edge 111、Firefox 121、Safari 16.4以降が必要です。
# en cd52e2
start-failed = Playgroundを起動できません。
# en d5ad92
start-reload = 再読み込み
# en 3fb542
start-script-missing = スクリプトが見つからないか、ブラウザーが古すぎます。ブラウザーのメッセージ: { $message }

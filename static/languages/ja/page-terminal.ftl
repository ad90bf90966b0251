# en d849ff
terminals = ターミナル
# en 5d07bc
terminal-numbered = ターミナル{ $number }
# en d9920e
terminal-new = 新しいターミナル
# en 36cc81
terminal-stop = 停止
# en 2e9cb2
terminal-watching = 監視中
# en 683b3c
terminal-waiting = 待機中
# en d62c85
terminal-output = 出力
# en 4e13c3
terminal-command = コマンド
# en e16838
terminal-first-hint = kubectl get crd または help
# en 1f668d
terminal-blocked-hint = Ctrl+Cでコマンドを終了します
# en 3263ef
terminal-queued = このターミナルが空いたら実行します（+で別のターミナルを開けます）: { $line }
# en 2e1790
terminal-file-gone = ファイル{ $file }はもうありません。
# en 88f051
terminal-set-up-failed = 非表示の準備コマンドが失敗しました: { $line }
# en 46b251
terminal-command-abandoned = このコマンドでエンジンが停止したため、実行を取り消しました。
# en 7aaaaa
terminal-undone = 元に戻しました。クラスターは、最後に変更を加えたコマンドの実行前の状態です。
# en e366fe
terminal-changed-elsewhere = 別のタブでクラスターが変更されました。

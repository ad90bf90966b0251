# en 4711f4
share-button = 共有
# en de1671
share-title = 共有
# en e2b783
share-choice = 共有する内容
# en b6777a
share-lesson = レッスン全体(最初から)
# en 032fe8
share-used-only = コマンドと、そこで使われたファイル
# en 6ddc47
share-at-hand = コマンドとそのファイル、ケース、表示中の自分のファイル
# en f3279d
share-everything = コマンドとすべてのファイル
# en 106262
share-files-only = 現在のファイルのみ
# en 5b02f9
share-checking = 相手にも同じ結果が表示されるか確認しています…
# en b92a1a
share-inventory = 含まれる内容
# en 65b4c3
share-inventory-summary = 含まれる内容(ファイル: { $files }、コマンド: { $commands })
# en b654e3
share-inventory-lesson = レッスンの本文、ステップ、課題とその解答
# en 70d532
share-inventory-commands = すべてのコマンドとその出力、およびコマンドのエディターで保存した内容
# en a6134a
share-inventory-objects = クラスターに保存されている全オブジェクト: { $count }件
# en 7c443f
share-versions = ({ $count }バージョン)
# en 948ab9
share-left-out = 次の{ $count }個のファイルの現在の内容は、共有されるどのコマンドも読み込まないため含まれません:
# en 95ba66
share-without-scratchpad = CELタブに入力した内容は含まれません。「ルールとして追加」で式をCRDに書き込めます。
# en fc5e9a
share-unfinished-lesson = レッスンエディターに誤りや警告が残っているため、受講者の操作が完了と判定されないことがあります。修正して、出力を記入してください。
# en d9f3cc
share-state-caution = コマンドを再実行しても同じ結果になりません。再読み込み、2つのタブでの作業、非常に長いセッションの後に起こることがあります。そのため相手には、現在のファイルとクラスターの全オブジェクト、およびテキストにしたターミナルの内容を渡します。このことは相手にも表示されます。
# en ff74c7
share-no-secret = 受け取った人は内容をすべて読めます。Secretは見つかりませんでしたが、ほかに非公開の情報がないか確認してください。
# en 712a2b
share-secret = Secretが含まれています。受け取った人は誰でも読めます。
# en 2a3b86
share-secret-in-cluster = クラスターのオブジェクト
# en 8781ed
share-link = リンク
# en 067175
share-link-private = 内容はすべてリンク自体に含まれており、サーバーには送信されません。
# en 170812
share-link-long = リンクが{ $length }文字あり、チャットやメールのソフトによっては途中で切れます。シナリオファイルのほうが確実です。
# en 7d7528
share-too-much = リンクには収まりません。共有する内容を減らすか、シナリオをエクスポートしてください。
# en 7ea7b5
share-download-dropped = { $url } は大きすぎてリンクに含められません。相手は自分で取得することになり、内容が異なる可能性があります。
# en 936bd4
share-copy = コピー
# en 05d398
share-copied = コピー済み
# en 34bf48
share-export = シナリオをエクスポート
# en 27b587
share-export-title = ファイル、コマンド、出力をまとめます。ここで開くことも、テストとして実行することもできます
# en e910e3
share-markdown = Markdownとしてコピー
# en bcff01
share-markdown-title = バグ報告用に、ファイル、コマンド、出力をまとめます
# en 5be9c5
share-markdown-copied = Markdownをクリップボードにコピーしました。
# en a91b03
share-clipboard-refused = ブラウザーがクリップボードへのアクセスを拒否しました。
# en e285ab
share-yaml = YAMLをダウンロード
# en a27d10
share-yaml-title = すべてのファイルを1つにまとめます
# en 9b4486
share-state-note = 作成者のコマンドは、再実行しても同じ結果になりません。そのため、作成者の手元にあったファイルとクラスター、およびテキストにしたターミナルの内容を収めています。
# en af5d7d
share-carried-note = 作成者のクラスターのコピーから始まります。そこに至るまでのコマンドは保存されていません。
# en 08dae5
share-download-note = { $url } は大きすぎてリンクに含められませんでした。その後、内容が変わっている可能性があります。
# en f88e9c
embed-button = 埋め込み
# en 9e1754
embed-title = ドキュメントに埋め込む
# en b6f3f0
embed-panes = ペイン
# en eee103
embed-pane-editor = エディター
# en ad2f0a
embed-pane-steps = クリックで実行するコマンド
# en 75e1e7
embed-pane-flow = リクエストの流れ
# en 40274f
embed-pane-terminal = ターミナル
# en 3e098d
embed-pane-inspector = インスペクター
# en eb6970
embed-options = オプション
# en 50a06d
embed-read-only = ファイルを読み取り専用にする
# en e92564
embed-run = 読み込み時にコマンドを実行する
# en ba75cc
embed-frame = 通常のiframe
# en da8962
embed-frame-title = 実行できる例: CRD Playground
# en a8e694
embed-snippet = スニペット
# en 9a3212
embed-continues = 続きにする例
# en e3d2a8
embed-continues-nothing = なし
# en 1d5dad
embed-continues-after = { $count }番目のコマンドで終わる例: { $line }
# en 7ff5bd
embed-element-remark = JavaScriptが無効な場合は、コードブロックが表示されます。scriptタグは1ページに1つで十分です。
# en a9bac6
embed-continuing-remark = そのコマンドまで実行した時点で作成した例の、後ろに置いてください。
# en 484d2c
embed-frame-remark = 通常のiframeは指定した高さのままで、テーマはシステムの設定に従います。
# en 876bd8
embed-frame-too-much = iframeのアドレスには収まりません。共有する内容を減らすか、カスタム要素を使ってください。
# en eb94f4
embed-footer = CRD Playground · このページ内で動くKubernetes { $release }
# en 499653
embed-start-over = 最初からやり直す
# en 2067a4
embed-open = Playgroundで開く
# en 6ce301
embed-too-large = この例は大きすぎてリンクに収まりません。
# en fa3b24
embed-goes-on = 例の続き
# en c694d3
fetch-question = この例は { $url } を取得しようとしています。そのホストにはIPアドレスが伝わります。
# en 653c91
fetch-allow = 取得する
# en 6f66df
fetch-refuse = 取得しない
# en f9d22c
visit-own-work = 自分の作業
# en a78e7c
visit-shared-link = 共有リンク
# en 372b3a
visit-as-left = 前回の続きです。変更内容も残っています。
# en 0ca3d5
visit-start-again = 最初からやり直す
# en c08f8e
visit-not-http = { $url } はhttpまたはhttpsのURLではありません。
# en 7fb5ef
visit-not-fetched = { $url } は取得しませんでした。
# en 85be3f
visit-not-saved = { $name }はこのブラウザーに保存されていません。ファイルをもう一度開いてください。
# en c216a6
visit-no-manifest = { $url } にKubernetesのマニフェストはありません。apiVersionがどこにも見つかりません。
# en 674232
visit-no-field = アドレスで指定されたフィールド{ $field }は、ここにあるどのCRDにもありません。
# en 6e0218
link-damaged = このリンクは不完全か、壊れています。長いリンクはチャットやメールで切れることがよくあります。リンクを再送してもらうか、シナリオファイルを送ってもらってください。
# en 40c5d0
link-newer = このリンクは新しいPlaygroundで作成されたものです。形式は{ $version }ですが、このページが読めるのは{ $newest }までです。ページを再読み込みして最新版にしてください。
# en 33866d
link-too-large = このリンクは大きすぎます。テキストが{ $mebibytes }MiBを超えています。
# en 36238d
scenario-too-many-items = シナリオのファイルとコマンドが{ $most }個を超えているため、このページでは開けません。
# en 5cff89
scenario-too-much-prose = シナリオのコメントが{ $kibibytes }KiBを超えているため、このページでは開けません。
# en edea45
scenario-unreadable = シナリオの{ $line }行目を読み取れません: { $mistake }
# en cb96fe
scenario-no-version = `#! scenario`の後には形式のバージョンが必要です。
# en 5d59ba
scenario-newer = このシナリオの形式は{ $version }ですが、このPlaygroundが読めるのは{ $newest }までです。
# en c7030d
scenario-unknown-option = `{ $word }`というオプションはありません。
# en 3eb53b
scenario-unknown-release = `kubernetes=`には{ $oldest }から{ $newest }までのリリースか、`latest`を指定します。
# en 738fd8
scenario-not-a-number = `{ $word }`には整数が必要です。
# en c61a95
scenario-unknown-mark = ターミナルのヘッダーに書けるのは1以上の番号と`hidden`だけで、`{ $mark }`は使えません。
# en 5dac59
scenario-unknown-directive = ディレクティブ`{ $directive }`は存在しないか、書く位置が誤っています。
# en c998e8
scenario-unknown-line = 本文の行は`#`、コマンドの行は`$`で始め、その後に半角スペースを置きます。ファイルは`-- NAME --`で始めます。
# en 70adae
scenario-bare-heading = 見出しも本文の一部なので、`# ## タイトル`のように`#`と半角スペースの後に書きます。
# en cd0912
scenario-loose-output = 出力は、間に行を挟まずコマンドの直後に書きます。
# en 7f8ebc
scenario-terminal-busy = ターミナル{ $terminal }ではまだコマンドが実行中です。`^C`で終了するか、別のターミナルを使ってください。
# en 64785b
scenario-no-solution = 課題の目標の後には`#! solution`が必要です。
# en fe378b
scenario-no-check = この課題には`#! check`がありません。
# en 183d9e
scenario-check-without-command = `#! check`の後にはコマンドが必要です。
# en 99827e
scenario-wait-without-time = 待ち時間は`1500ms`のように、ミリ秒の整数で指定します。
# en b0d606
scenario-close-without-terminal = `#! close`にはターミナルの番号が必要です。
# en ea3777
scenario-no-file-name = `#! { $directive }`の後には`> NAME`の行が必要です。
# en 07b01f
scenario-unreachable-without-reason = `#! unreachable`の後には`> URL`と`> REASON`の行が必要です。

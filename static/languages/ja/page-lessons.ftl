# en 101bff
lesson-region = レッスン
# en 831a72
lesson-step-of = ステップ{ $step }/{ $count }
# en eb6aef
lesson-step-titled = ステップ{ $step }: { $title }
# en b9a49a
lesson-steps = ステップ
# en a06c93
lesson-navigation = レッスンのナビゲーション
# en 93b236
lesson-back = ← 戻る
# en 74ff67
lesson-next = 次へ →
# en e85dc2
lesson-next-lesson = 次のレッスン →
# en 64c729
lesson-to-own-work = 自分の作業へ →
# en fbaced
lesson-finished = ✓ 修了
# en 552c40
lesson-restart = このステップをやり直す
# en b00371
lesson-restart-title = クラスターとレッスンのファイルを開始時の状態に戻して、このステップをやり直します。自分で作ったファイルは残ります
# en f3e3c4
lesson-restart-replaced =
    { $others ->
        [0] やり直しにより、編集していた{ $name }がレッスンの内容に戻りました。
       *[other] やり直しにより、編集していた{ $name }ほか{ $others }件がレッスンの内容に戻りました。
    }
# en 32bcbc
lesson-open-file = { $name }を開く
# en b61928
lesson-change-file = { $name }を変更する
# en 1e8084
lesson-act-as = { $user }として操作する
# en 911593
lesson-act-as-administrator = 管理者として操作する
# en 8f0eff
lesson-undo = 直前の変更を元に戻す
# en b29986
lesson-in-terminal = ターミナル{ $terminal }で実行
# en e1698c
lesson-interrupt = ターミナル{ $terminal }に移動してCtrl+Cを押す
# en 18a14a
lesson-look-at-terminal = ターミナル{ $terminal }を確認する
# en d62bd0
lesson-task-open = やってみましょう。
# en a21042
lesson-task-done = ✓ できました。
# en 33fb74
lesson-task-skipped = スキップしました。
# en d8e49d
lesson-task-hint = ヒント
# en 894583
lesson-task-solve = 解答を見る
# en 70746e
lesson-load-image = この画像を{ $host }から読み込む(IPアドレスが相手に伝わります)
# en 165d84
lesson-unknown = 「{ $name }」というレッスンはありません。
# en ec9a38
lesson-not-fetched = レッスンを読み込めませんでした。ネットワークを確認して、ページを再読み込みしてください。
# en d36c20
lesson-untitled-tutorial = チュートリアル
# en d0c232
lesson-hint-failed = コマンドが失敗しました。
# en 12c8d9
lesson-hint-not-yet = あと少しです。
# en 303ba0
lesson-missing-object = { $kind } `{ $name }`がありません。
# en a7bf38
lesson-missing-object-in-namespace = Namespace `{ $namespace }`に{ $kind } `{ $name }`がありません。
# en 10bed2
lesson-missing-deletion = { $kind } `{ $name }`がまだ残っています。
# en 054d57
lesson-missing-value = { $kind } `{ $name }`の`{ $path }`が`{ $found }`になっています。`{ $wanted }`にしてください。
# en 2bf016
lesson-missing-field = { $kind } `{ $name }`に`{ $path }`がありません。`{ $wanted }`を設定してください。
# en e84f88
lesson-missing-removal = { $kind } `{ $name }`の`{ $path }`に`{ $found }`が残っています。
# en eac3c7
lesson-missing-any-value = { $kind } `{ $name }`の`{ $path }`が設定されていません。
# en 9be211
lesson-missing-apply = { $kind } `{ $name }`は、まだ`--server-side --field-manager={ $manager }`で適用されていません。
# en f52d10
lesson-missing-manager = { $kind } `{ $name }`は、まだ`--field-manager={ $manager }`で変更されていません。
# en 516946
lesson-missing-write = その変更は、サーバーの`{ $resource }`にまだ届いていません。
# en 7b35f7
lesson-missing-file = ファイル`{ $name }`はまだありません。先に上のボタンで開いてください。
# en d5c449
lesson-missing-file-change = `{ $name }`には、このステップの変更がまだ入っていません。先に上のボタンで変更してください。
# en 724a1f
lesson-missing-precondition = クラスターが、このステップに必要な状態ではなくなっています。↻を押すと、クラスターとレッスンのファイルがステップ開始時の状態に戻ります。
# en 4d42fa
lesson-missing-earlier-action = 先に、上にある未完了の操作を済ませてください。
# en ba1be1
lesson-missing-failure = ここでは失敗する様子を確認しますが、コマンドが成功しました。↻を押すと、クラスターとレッスンのファイルがステップ開始時の状態に戻ります。
# en 4597e7
lesson-missing-same-failure = このステップでも失敗しますが、原因が異なります。コマンドとファイルをステップのものと見比べるか、↻で元に戻してください。
# en aedfcd
lesson-missing-output = このコマンドの出力内容が、まだターミナルに表示されていません。
# en 5fcb5d
lesson-missing-watch = `{ $resource }`をwatchしているコマンドがありません。
# en 4b3eea
lesson-missing-time = クラスターの時計があと{ $seconds }秒進むのを待ちます。
# en b55ecc
lesson-missing-check-output = 次の確認コマンドは1つ目の内容を出力するはずですが、2つ目の内容を出力しています。
# en 5de89b
lessons-menu = レッスン
# en 2406e1
lessons-menu-open = レッスン: { $title }
# en 9c3446
lessons-finished = ✓ 修了
# en d05c24
lessons-at-step = ステップ{ $step }まで
# en 3d17aa
lessons-yours = 自作
# en 3ea9c8
lessons-leave = 自分の作業に戻る
# en 0d6c1b
draft-new = 新しいレッスン
# en 24aa7f
draft-from-work = 今の操作からレッスンを作る
# en e748c7
draft-commands-missing = 一部のオブジェクトは、ここに記録されていないコマンドで作られたものです。レッスンに入るのは記録されたコマンドと適用済みのファイルだけなので、出力を確認してください。
# en 3f077a
draft-from-lesson = このレッスンを複製して編集
# en fb7ff4
draft-from-file = レッスンエディターで開く
# en 5777f9
draft-region = レッスンエディター
# en 7e4ce2
draft-text = レッスンのテキスト
# en 726e31
draft-resize = レッスンのテキストの幅を変更
# en d79555
draft-preview = プレビュー
# en 591d03
draft-opens-file = このステップの開始時に、{ $name }がエディターで開きます。
# en b555fe
draft-add = 追加
# en 270454
draft-add-step = ステップ
# en 9ae1b2
draft-add-file = ファイルと、それを適用するコマンド
# en ffd0b2
draft-add-task = ヒントと確認コマンド付きの課題
# en e544a1
draft-help = 書き方
# en 611eab
draft-fill = 出力を記入
# en 1e3e38
draft-fill-title = 各コマンドの下に、実際の出力を書き込みます
# en dd6dca
draft-try = 試す
# en 0e69ea
draft-trying = 受講者の画面
# en b26732
draft-edit = 編集
# en 8380e5
draft-checking = 確認中…
# en 30b47b
draft-no-mistakes = ✓ 記述どおりに動作
# en 6f517e
draft-mistakes = 誤り{ $count }件
# en 3eaac6
draft-doubts = 警告{ $count }件
# en 8c579b
draft-not-saved = そのレッスンはこのブラウザーに保存されていません。レッスンを渡すには「共有」を使ってください。
# en d6e6dd
draft-no-output = このコマンドの出力がまだ記入されていません。
# en 2aa9b1
draft-other-output = このコマンドの実際の出力は次のとおりで、記述と異なります:
# en 8f95d0
draft-prints-nothing = このコマンドは何も出力しません。
# en b8787a
draft-fails = このコマンドは失敗します。失敗を見せたい場合は、出力を記入してください。
# en 1b1f8a
draft-check-proves-nothing = この確認コマンドは解答の前後で出力が変わらないため、課題の達成を判定できません。
# en 38ce8f
draft-fetches = このコマンドはURLを取得するため、これ以降は確認されません。その内容をファイル`-- { $url } --`として記述してください。
# en caa21f
draft-stray = この行はファイル{ $file }の一部になっています。`-- terminal --`の行でファイルを終えてください。
# en 1b2e7d
draft-no-steps = ステップがまだありません。ステップは`# ## タイトル`のような見出しで始まります。
# en e672b0
draft-not-played = レッスンを最後まで実行できなかったため、出力は確認されていません。
# en 77214b
draft-sample-title = 新しいレッスン
# en f9f148
draft-sample-introduction = ここに、このレッスンで学べることを書きます。`#`で始まる行は**Markdown**です。
# en de0d48
draft-sample-step = 次のステップ
# en a9b807
draft-sample-numbered-step = ステップ{ $number }
# en a83d03
draft-sample-prose = ここに、このステップの説明を書きます。
# en bc91b1
draft-sample-goal = `{ $name }`という名前のNamespaceを作成してください。
# en 768d84
draft-sample-hint = `kubectl create namespace`で作成できます。

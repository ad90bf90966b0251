# en 94f61c
side-bar = サイドバー
# en 5f8cfb
side-bar-hint = ファイルとフィールド({ $key } P)
# en 4f38a9
side-bar-project = プロジェクト
# en 419e4f
side-bar-apply-all = すべて適用
# en b70a93
side-bar-apply-all-hint = CRD、Namespace、その他のオブジェクトの順に適用します
# en b3ac9c
side-bar-nothing-to-apply = Kubernetesオブジェクトを含むファイルがありません。
# en ed65c0
side-bar-all-applied = { $count }個のファイルをすべて適用しました。
# en 5919f8
side-bar-partly-applied =
    { $others ->
        [0] { $count }個中{ $applied }個のファイルを適用しました。{ $name }は適用されていません。
       *[other] { $count }個中{ $applied }個のファイルを適用しました。{ $name }ほか{ $others }個は適用されていません。
    }
# en 6e95fb
side-bar-show-unapplied = ファイルを表示
# en 713c4d
side-bar-defined-twice =
    { $others ->
        [0] { $first }と{ $second }がどちらも{ $object }を定義しているため、後に適用されたほうが有効になります。
       *[other] { $first }と{ $second }がどちらも{ $object }を定義しているため、後に適用されたほうが有効になります。ほかに{ $others }個のオブジェクトが重複して定義されています。
    }
# en 24ef31
side-bar-apply-failed = すべてのファイルを適用しましたが、コマンドは失敗しました。エラーはターミナルで確認できます。
# en caff30
side-bar-validating = ファイルを検証しています…
# en 6c6a2c
side-bar-failing = { $count }個のファイルに問題があります
# en 7a5748
side-bar-only-failing = これらのファイルだけを表示
# en 8fe024
side-bar-rename = 名前の変更
# en 09285e
side-bar-path = パス
# en e782c5
side-bar-fields = { $title }のフィールド
# en b4fb2f
side-bar-find = ファイルやフィールドを検索
# en 61b6a2
side-bar-matches = 検索結果
# en 8326a5
side-bar-no-match = この名前のファイルやフィールドはありません。
# en a32304
file-name-invalid = ファイルには、crd.yamlやrbac/role.yamlのような名前が必要です。
# en 1d1cba
file-name-taken = { $name }という名前はすでに使われています。
# en bc905a
file-deleted = { $path }を削除しました。
# en 6160d4
file-bring-back = 元に戻す
# en ff3ac4
file-renamed-elsewhere = ブラウザーの別のタブで{ $old }の名前が{ $new }に変更されました。
# en 214d69
file-removed-elsewhere = ここに表示していた{ $name }が、ブラウザーの別のタブで削除されました。
# en 7cb692
file-edit-kept = kubectl editで入力した内容を{ $name }として残しました。「すべて適用」はこのファイルを適用しません。
# en e8f44d
file-edit-ended = 入力した内容が保存される前にkubectl editが終了しました。
# en 0d757c
file-replaced-by-step = 編集していた{ $name }が、このステップで置き換えられました。
# en 8ed4de
file-keep-mine = 自分の変更も残す
# en f6f68a
open-button = 開く…
# en 848bfd
open-title = CRD、オブジェクト、シナリオを開く
# en 4169e9
open-field = YAMLまたはURL
# en 079e43
open-field-hint = YAML、JSON、またはURLを貼り付け
# en 16425b
open-choose-files = ファイルを選択…
# en ef529f
open-choose-folder = フォルダーを選択…
# en e178e1
open-submit = 開く
# en 3a6cc3
open-drop-hint = ファイルやフォルダーは、ページのどこにでもドロップできます。アップロードは行われません。
# en 387cf3
open-drop-here = ファイル、フォルダー、シナリオをドロップして開きます
# en 52ae89
open-looking = ファイルを探しています…
# en 44251c
open-reading = ファイルを読み込んでいます({ $done }/{ $count })
# en b5893d
open-over-limit =
    { $others ->
        [0] { $name }は読み込まれませんでした。一度に読み込めるのは2,000ファイル、64MiBまでです。
       *[other] { $name }ほか{ $others }件は読み込まれませんでした。一度に読み込めるのは2,000ファイル、64MiBまでです。
    }
# en 20b348
open-not-text =
    { $others ->
        [0] { $name }はUTF-8またはUTF-16のテキストではないため、読み込まれませんでした。
       *[other] { $name }ほか{ $others }件はUTF-8またはUTF-16のテキストではないため、読み込まれませんでした。
    }
# en bad352
open-no-text-file = テキストファイルが含まれていません。
# en f3a2a0
open-own-address = これはPlayground自体のアドレスで、ファイルは含まれていません。ファイルを含むリンクは「共有」で作成できます。
# en b9aede
open-web-page = { $url } はファイルではなくWebページです。ファイルそのもの(raw)のアドレスを指定してください。
# en fcdf34
replace-title = 既存のファイルを置き換えますか？
# en 329dda
replace-differing = 次のファイルは内容が異なります:
# en 72038b
replace-obsolete = 次のファイルはフォルダーにもう存在しないため、削除されます:
# en 723aa7
replace-hint = 置き換えられた内容は「履歴」に残ります。
# en 58393b
replace-keep-both = 両方残す
# en bf017e
replace-submit = 置き換える
# en 47e001
visit-own = 自分の作業
# en 4cda61
visit-kept-apart = { $name } · 別に保存
# en 7ff12b
visit-go-home = 自分の作業に戻る
# en 5b0aa4
visit-take-home = これらのファイルを自分の作業に追加
# en 4842ef
fetch-status = { $url } を取得できませんでした。サーバーの応答: { $status }
# en 7b1622
fetch-too-large = { $url } は{ $size }MiBを超えているため、取得できませんでした。
# en 79d6c4
fetch-not-text = { $url } はテキストではないため、取得できませんでした。
# en 29fcfe
fetch-unreachable = { $url } を取得できませんでした。{ $explanation }
# en 416f99
fetch-cors = ホストに接続できないか、ホストが他のサイトからの読み取りを許可していません。kubectlと違い、WebページにはAccess-Control-Allow-Originヘッダー(CORS)が必要です。ファイルをダウンロードして、このページにドロップしてください。
# en 04aa4b
fetch-cors-github = ホストに接続できないか、ホストが他のサイトからの読み取りを許可していません。kubectlと違い、WebページにはAccess-Control-Allow-Originヘッダー(CORS)が必要です。GitHubは次のアドレスでこのヘッダーを返します: { $url }

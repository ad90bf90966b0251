# en e92a8e
yaml-invalid-label = YAMLとして不正
# en 848719
yaml-own-syntax = この値の一部がYAMLの構文として解釈されています。
# en 7faf9a
yaml-misplaced-colon = ここにコロンは置けません。インデントが深すぎるか、値に引用符が必要ではありませんか？
# en 8ac9b7
yaml-missing-colon = この行には、キーの後にコロンとスペースが必要です。
# en 6f6a52
yaml-missing-colon-label = コロンが必要
# en b37fab
yaml-missing-space-label = コロンの後にスペースが必要
# en 7a6eb5
yaml-missing-space = コロンの後にスペースがないと、YAMLは`{ $text }`をキーと値ではなく1つの文字列として読みます。
# en 89aaf2
fix-add-space = スペースを追加
# en 72710c
fix-add-colon = コロンを追加
# en 1ca3ea
yaml-missing-key = この行のインデントが前後のフィールドと揃っていません。
# en 704343
yaml-missing-dash = リストの要素とマップのフィールドは、同じインデントに並べられません。
# en 863780
yaml-reserved-character = 値をこの文字で始めることはできません。引用符で囲んでください。
# en 7315a3
yaml-unclosed-quote = この引用符が閉じられていません。
# en 9a9eab
yaml-bad-anchor = `*`や`&`で始まる値には引用符が必要です。
# en bded3f
yaml-unknown-escape = 二重引用符の中では、バックスラッシュがエスケープの開始になります。一重引用符を使ってください。
# en 5a0528
fix-quote = 引用符で囲む
# en 234eb7
yaml-tag-label = !はタグの開始
# en 7bdcbe
yaml-tag = YAMLでは、`!`で始まる値の先頭はタグと見なされ、次のスペースまでが捨てられます。
# en 498b8e
yaml-list-label = リストとして解釈
# en 57201a
yaml-list = YAMLでは、`[`で始まる値はリストです。
# en 0986ef
yaml-cut-label = 途中で切れる
# en e1012d
yaml-cut = この値は、`#`または波括弧内のカンマの位置で終わったと解釈されます。
# en 263db7
fix-single-quotes = 一重引用符を使う
# en ef228a
fix-close-quote = 引用符を閉じる
# en d39129
fix-make-list = リストにする
# en 0a73b8
yaml-repeated-key = このキーは下にもう一度現れます。kubectlは警告なしに最後のものだけを使います。
# en d84786
yaml-repeated-key-label = 下で上書きされる
# en cb233d
yaml-read-as = YAMLは`{ $written }`を`{ $read }`と解釈します。
# en 20d973
yaml-read-as-label = { $read }と解釈
# en 75e5b3
yaml-keep-text = 文字列のままにするには、引用符で囲んでください。
# en b311e9
fix-write = { $read }と書く
# en 0c37d3
fix-quote-all = すべて引用符で囲む
# en 9b264f
fix-unquote = 引用符を外す
# en 410ce4
pasted-utf16-label = UTF-16をUTF-8として読み込み
# en 47fba5
pasted-utf16 = 1文字おきにNULがあります。このファイルはBOMなしのUTF-16で保存されています。
# en 4cee8c
fix-remove-nul = NUL文字を削除
# en 00303e
pasted-numbers-label = 行番号
# en 101ba2
pasted-numbers = 行番号がテキストと一緒にコピーされています。
# en 07a48c
fix-remove-numbers = 行番号を削除
# en f30a58
pasted-wrapping-label = YAMLの一部ではない
# en 8ea29a
pasted-wrapping = この行は、マニフェストを囲んでいたページやシェルコマンドの一部です。
# en db663e
fix-remove-wrapping = 前後の余分な行を削除
# en 8748a3
pasted-template-label = Helmテンプレート
# en 6cdcd6
pasted-template = `{ "{" }{ "{" } { "}" }{ "}" }`はHelmが値を埋める箇所です。`helm template`の出力を貼り付けるか、値を直接書いてください。
# en 0257f2
pasted-tab-label = タブ
# en 363936
pasted-tab = YAMLのインデントにはスペースを使います。タブは使えません。
# en 7f1583
fix-replace-tabs = タブをスペース2つに置き換える
# en bb4e6c
pasted-space-label = 半角ではない文字
# en 87b1aa
pasted-space = スペースやコロンに見えますが、YAMLは通常の文字として解釈します。
# en c117b4
fix-plain-characters = すべて半角文字に置き換える
# en 2c8d8a
pasted-quotes-label = 曲がった引用符
# en b59ed1
pasted-quotes = 曲がった引用符は引用符として働かず、値の一部になります。
# en 454b68
fix-straighten-quotes = まっすぐな引用符に直す
# en 29814c
fix-change = { $right }に変更
# en 709fc8
fix-rename = 名前を{ $right }に変更
# en ba95e8
mark-no-namespace-label = Namespaceが存在しない
# en 791d22
mark-conflict-label = 古くなっている
# en d6b3a7
mark-refused-label = 拒否される
# en 4587aa
mark-unconverted-label = 変換に失敗
# en ae276b
mark-rules-not-run-label = ルールは未実行
# en 461d2f
mark-rules-not-run = 型、サイズ、enum、必須フィールドのエラーが直るまで、サーバーはルールを実行しません。
# en bdde08
mark-unapplied-label = 適用済みのCRDとは異なる
# en 160cc4
mark-unapplied-refuses = このオブジェクトは`{ $file }`に書かれたCRDでは通りますが、クラスターのCRDでは拒否されます。先にそのファイルを適用してください。
# en af510e
mark-unapplied-accepts = マークは`{ $file }`に書かれたCRDに基づいています。そのファイルを適用するまで、クラスターはこのオブジェクトを受け入れます。
# en ed7aff
mark-alternative-fits = 選択肢{ $number }: 満たしています
# en 98cf1c
mark-alternative-fails = 選択肢{ $number }: { $errors }
# en a78014
mark-forgiven-label = 許容: { $label }
# en 111ead
mark-forgiven = 保存済みのオブジェクトにも同じ違反があるため、この更新は受け入れられます。
# en b4ee80
mark-nothing-to-send = クラスターにはすでにこのオブジェクトがあり、kubectlは何も送らないため、今は適用が成功します。次の変更は拒否されます。
# en d32cfb
fix-add = { $entry }を追加
# en 2c931a
mark-copied-label = クラスターからのコピー
# en cfd17c
mark-copied = `kubectl get -o yaml`の出力のようです。`uid`と`resourceVersion`はある時点の保存済みオブジェクトに固有の値のため、これらを含む更新は、どちらかが変わると拒否されます。
# en d9a4ac
fix-remove-server-fields = サーバーが設定したフィールドを削除
# en f3f138
mark-stray-field-label = propertiesの下に置く
# en 2de8ab
mark-stray-field = フィールドのようですが、親のキーワードと同じ階層にあります。フィールドは`properties`の下に書きます。
# en 666de7
fix-gather-fields = フィールドをpropertiesの下に移す
# en 124c04
fix-lift-field = { $name }と同じ階層に移動
# en 2c4c60
fix-remove = 削除する
# en 427941
fix-move-required = 親のrequiredに{ $name }を追加
# en 6be71b
fix-make-set = setにする
# en dc9f5f
fix-make-atomic-set = atomicなオブジェクトのsetにする
# en 2898f5
mark-null-label = nullは削除される
# en 03b458
mark-null = フィールドが空のため、YAMLはnullと解釈します。スキーマに`nullable`がないため、サーバーはこのフィールドを削除します。
# en 044ff0
mark-status-label = applyでは無視される
# en 9744d7
mark-status = このkindにはstatusサブリソースがあるため、`apply`は`status`を変更しません。`--subresource=status`を付けて書き込んでください。
# en bf63f8
mark-generate-name-label = applyには名前が必要
# en 700b77
mark-generate-name = `kubectl apply`は名前でオブジェクトを探すため、`generateName`を拒否します。`kubectl create -f`を使うか、`name`を書いてください。
# en ebed45
mark-required-place = これは`properties`と同じ階層に置き、必須フィールドの名前を並べるものです。
# en ee865d
mark-unknown-field-label = 不明なフィールド
# en 24873b
mark-unknown-field = `{ $path }`は不明なフィールドです。kubectlではオブジェクトが拒否され、他のクライアントではサーバーがこのフィールドを削除します。
# en 2f47ab
mark-parent-keeps-no-fields = 親のスキーマは`type: object`だけでフィールドを宣言していないため、どのフィールドも保持されません。
# en 810266
fix-preserve-fields = スキーマで任意のフィールドを保持する
# en 5cec28
mark-did-you-mean-label = { $right }の誤り？
# en 5cd9d8
mark-did-you-mean = `{ $right }`の誤りではありませんか？
# en 9a2434
fix-remove-field = フィールドを削除
# en c11fa4
ghost-default-label = デフォルト値として追加
# en ce2099
mark-unreached-default = `{ $name }.{ $inner }`にはデフォルト値がありますが、適用されません。デフォルト値は存在するオブジェクトにだけ補われ、`{ $name }`は存在しないためです。
# en 48b37d
mark-unreached-default-label = { $name }.{ $inner }のデフォルト値は未適用
# en 299e8a
fix-default-parent = { $name }のデフォルト値を{ "{" }{ "}" }にする
# en cd92c5
crd-not-served-label = 作成されるが提供されない
# en dcdcf2
crd-condition-false = CRDは作成されますが、Condition `{ $kind }`がfalseです: { $why }。
# en c0237f
crd-none-served = `served: true`のバージョンがないため、APIにこのkindのパスはありません。
# en 55e4e6
crd-too-large-label = 通常のapplyには大きすぎる
# en 054657
crd-too-large = `kubectl apply`はオブジェクトをアノテーションにコピーしますが、その上限は256 KiBです。`--server-side`か`kubectl create`を使ってください。
# en 652f14
crd-rule-issue = { $line }行{ $column }列: { $message }
# en aa2991
crd-no-items = リストには、各要素のスキーマである`items`が必要です（例: `type: string`）。
# en 3435c1
crd-optional-key-label = キーは必須にする必要あり
# en 1ab79a
crd-optional-key = このフィールドはリストのキーなので、すべての要素に必要です。必須にするか、デフォルト値を指定してください。
# en 3e4def
crd-advice-type = int-or-stringの場合と不明なフィールドを保持する場合を除き、すべてのフィールドに`type`が必要です。
# en 9239ad
crd-advice-structural = `allOf`、`anyOf`、`oneOf`、`not`の中には制約しか書けません。フィールドはその外で宣言してください。
# en d46c8d
crd-advice-properties = 不明なフィールドは指定しなくてもプルーニングされます。オブジェクトが持てるのは、固定のフィールドかマップの値のどちらか一方です。
# en 4d896f
crd-advice-unique = `x-kubernetes-list-type: set`を使ってください。
# en f93fb8
crd-advice-ref = スキーマをその場に展開して書くか、YAMLのアンカーを使ってください。
# en f1464a
crd-advice-lookahead = パターンはGoの構文で、先読みは使えません。一致してはいけない値はルールで指定できます。
# en 58d932
crd-advice-default = デフォルト値に含められるのは、スキーマで宣言されたフィールドだけです。
# en 114661
crd-advice-scope = ルールから参照できるのは、同じ階層とその下で宣言されたフィールドだけです。
# en cab4d2
crd-advice-old-self = 要素が`oldSelf`を持つのは、`x-kubernetes-list-type: map`のリストだけです。
# en a0a488
crd-advice-immutable = これを変更するには、CRDをそのすべてのオブジェクトごと削除する必要があります。
# en 9dc113
fix-leading-dot = 先頭にドットを付ける
# en 300485
fix-store-version = { $version }をストレージバージョンにする
# en 63b701
crd-v1beta1-label = 1.22で削除済み
# en 4e38e1
crd-v1beta1 = このバージョンはKubernetes 1.22で削除されました。`v1`ではバージョンごとにスキーマ、サブリソース、列を持ち、不明なフィールドはプルーニングされます。
# en 1817f6
fix-rewrite-v1 = v1に書き換える(コメントは失われます)
# en 59c126
trap-format-label = 無視されるformat
# en 2ba5e8
trap-format = サーバーは`{ $format }`形式を検証しないため、どんな文字列でも通ります。
# en b95ce2
trap-required-label = 必須だがプルーニングされる
# en 8f3662
trap-required = `{ $name }`は必須ですが、宣言されていません。先にプルーニングされるため、どのオブジェクトも通りません。
# en 14cfaf
trap-no-fields-label = フィールドを保持しない
# en 154aa6
trap-no-fields = このオブジェクトに入れたものはすべてプルーニングされます。フィールドは`properties`に、マップの値は`additionalProperties`に宣言してください。
# en c5a5b8
trap-crossed-limits-label = { $most }より大きい
# en 8d4f4b
trap-crossed-limits = `{ $least }`が`{ $most }`より大きいため、どの値も通りません。
# en 3a3162
trap-resource-label = 何にも一致しない
# en d25490
trap-resource = `{ $name }`という名前のリソースはここにはありません。ルールには小文字の複数形`{ $plural }`を指定します。
# en 332687
trap-group-with-version = ルールにはバージョンを付けず、APIグループだけを指定します。
# en af9ccf
trap-bound-name-label = 何もバインドしない
# en b6f0b6
trap-bound-name = `{ $name }`という名前の{ $kind }は、このファイルにもクラスターにもありません。`{ $right }`の誤りではありませんか？
# en 503755
trap-policy-types = サーバーはこのポリシーを受け入れますが、型チェックで問題が見つかります: { $problem }
# en 6f5fc2
trap-choice-label = { $wanted }ではない
# en 224d76
trap-choice = YAMLはこれを`{ $value }`と解釈しますが、フィールドは{ $wanted }である必要があります。
# en 173050
trap-no-effect-label = 効果がない
# en 497e23
trap-no-effect = `{ $keyword }`は`{ $field_type }`型のフィールドには効果がありません。
# en 82fdbd
trap-keyword-label = 警告なしに削除される
# en 76a5f8
trap-keyword = `{ $keyword }`はキーワードではありません。`items`と`additionalProperties`の下では、サーバーが警告なしに削除します。
# en db2234
trap-immutable-label = 削除して再設定できてしまう
# en a1c413
trap-immutable = `{ $name }`は省略可能で、このルールは更新の前後両方に値があるときだけ実行されます。一度削除すれば、任意の値を設定できてしまいます。
# en 0e562f
trap-immutable-advice = 必須にするか、親にルール`{ $rule }`を追加してください。
# en 434a11
fix-keep-field = 削除できないようにする
# en faf266
fix-require = 必須にする
# en ca7845
fix-map-of-strings = 文字列のマップにする
# en 59ccbf
trap-column-path-label = 一致するものがない
# en ccf323
trap-column-path = スキーマのこの位置にフィールド`{ $name }`がないため、この列は常に空です。
# en d840d6
trap-scale-path = スキーマのこの位置にフィールド`{ $name }`がないため、どのオブジェクトもこのパスに値を保持しません。
# en d41b1f
trap-no-selectable-fields = Kubernetes { $release }はこのCRDを受け入れますが、`selectableFields`を取り除きます。カスタムリソースのフィールドセレクターは1.31から使えます。
# en eabd25
trap-column-type-label = 型が違う
# en 5c8e3e
trap-column-type = フィールドは`{ $field_type }`型のため、`{ $wanted }`型の列は常に空です。
# en d400ff
trap-empty-subresource-label = 空のため無効
# en 9b06b1
trap-empty-subresource = YAMLは空の値をnullとして読むため、statusサブリソースは無効のままです。`status: { "{" }{ "}" }`で有効になります。
# en 29589f
trap-missing-rule-label = { $other_name }のルールがない
# en 40271c
trap-missing-rule = `{ $other_name }`にはここにルール`{ $rule }`がありますが、このバージョンにはありません。オブジェクトは送信時のバージョンでのみ検証されます。
# en 2c6e92
fix-write-crd = このオブジェクトのCRDを作成
# en c326d5
kind-version-label = バージョンが存在しない
# en 594319
kind-version = `{ $kind }`は`{ $api_version }`ではなく`{ $right }`で提供されています。
# en d7a1dd
kind-unserved-label = CRDが提供されていない
# en 1b2218
kind-unserved = `{ $kind }`のCRDにエラーがあるか、提供されていないため、このオブジェクトは検証できません。
# en c4b03a
kind-unknown-label = kindが存在しない
# en ff9aee
kind-misspelt = `{ $api_version }`に`{ $kind }`というkindはありません。`{ $right }`の誤りではありませんか？
# en d4e28f
kind-unknown = `{ $api_version }`の`{ $kind }`は、クラスターにも、有効なYAMLのファイルにも定義されていません。
# en a1fcfc
kind-fragment-label = CRDのないスキーマ
# en 864709
kind-fragment = これはスキーマなど、CRDの一部分です。サーバーは完全なオブジェクトしか受け付けません。
# en b2c2db
fix-wrap = CRDに組み込み、試すためのオブジェクトも作る
# en 1cb727
kind-missing = すべてのオブジェクトに`apiVersion`と`kind`が必要です。
# en 743e35
cost-digit-groups = { $thousands },{ $rest }
# en 8d4284
cost-label = コスト{ $cost }
# en a454f2
cost-of-rule = 推定コストは{ $cost }です。ルール1つの上限は{ $limit }です。
# en e6339a
cost-of-message = 推定コストは{ $cost }です。メッセージ1つの上限は{ $limit }です。
# en cfe73d
cost-times = このルールは、ここに入りうる値ごとに1回、合計{ $times }回分として数えられます。
# en b74c95
cost-over-label = コスト超過
# en 7b4a82
cost-total-label = ルールの合計コストが超過
# en c453ac
cost-total = このスキーマのルールの推定コストは合計{ $total }です。上限は{ $limit }です。
# en 921e28
cost-adds-label = 合計コストの要因
# en 1f467a
cost-adds = コストが超過しているスキーマの中で、特にコストの高い式の1つです。どの上限を設定すればよいかは、`openAPIV3Schema`のマークに示されています。
# en 2a7428
cost-no-limit-fits = スキーマでどんな上限を設定しても収まりません。式を簡単にしてください。`string()`の結果は長さが無制限と見なされるため、メッセージでは代わりに`'%s'.format([value])`を使ってください。
# en 4ca7b6
cost-limit-too-high = `{ $field }`の`{ $keyword }`が大きすぎます。{ $limit }までなら収まります。
# en 174b6a
cost-limit-missing = `{ $field }`に`{ $keyword }`がありません。{ $limit }までなら収まります。
# en 7b4f5e
cost-limits-trade = どれかの上限を下げれば、その分ほかの上限を上げられます。
# en 997da2
fix-set-limit = { $keyword }: { $limit }を設定
# en 75cdb9
fix-set-limits = これらの上限を設定

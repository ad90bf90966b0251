# en 3f9288
cases-introduction =
    ケースとは、CRDが受け入れるべき、または拒否すべきオブジェクトです。各ケースは提供中のすべてのバージョンで試され、CRDを編集するたびに再実行されます。
    上のボタンで追加するか、任意のファイルのオブジェクトの上に`# should pass: タイトル`または`# should fail: タイトル`と書いてください。
# en 58f9bc
cases-as-expected = ケース{ $count }件、すべて期待どおり
# en b9f0ae
cases-not-as-expected = ケース{ $count }件、うち{ $wrong }件が期待と不一致
# en 70d69a
cases-table = { $kind }のケース
# en 819a14
cases-should = 期待
# en 331ce1
cases-passes = 成功
# en 43b967
cases-fails = 失敗
# en 2e4b25
cases-fails-unknown-field = 失敗: 不明なフィールド
# en 6a31b0
cases-fails-metadata = 失敗: metadata
# en 42c3e0
cases-cannot-start = 開始できない
# en 6220ef
cases-accepted = サーバーは受け入れます。
# en fbed44
cases-refused = サーバーは拒否します。
# en 1f118d
cases-refused-early = サーバーは拒否しますが、理由はスキーマの制限やルールではありません。このケースが意図した失敗ですか？
# en c5155b
cases-before-refused = サーバーは更新前のオブジェクトを拒否します。
# en ed41d0
cases-untested-rules = どのケースでも失敗しないルール{ $count }件
# en 6da076
cases-rule-errors = `{ $place }`の`{ $rule }`はエラーで終わり、falseになることがありません。
# en 76d37b
cases-rule-passes = `{ $place }`の`{ $rule }`は常に合格します。
# en d1b54d
cases-rule-idle = `{ $place }`の`{ $rule }`は一度も実行されません。
# en 57e1c2
cases-should-pass = 成功
# en 2d13b3
cases-should-fail = 失敗
# en b471f0
cases-should-pass-update = 更新に成功
# en 6ee57b
cases-should-fail-update = 更新に失敗
# en 0ddbd8
cases-misspelt = このコメントはケースになりません。`{ $right }: タイトル`の誤りではありませんか？
# en 26299e
cases-before-unreadable = 更新前のオブジェクトを読み取れません。
# en eac816
cases-no-object = このコメントの下に、読み取れるオブジェクトがありません。
# en ad706a
cases-no-case = このコメントの後にケースがありません。
# en dd378e
cases-no-crd = `{ $api_version }`の`{ $kind }`を定義するCRDがありません。
# en bd5291
cases-no-version = `{ $kind }`には、提供中のバージョン`{ $name }`がありません。
# en 529e0f
cases-other-object = 更新では、kind、名前、Namespaceが更新前のオブジェクトと同じである必要があります。
# en 41d08e
cases-file-has-no-object = { $file }には、CRDで定義されたkindの読み取れるオブジェクトがありません。
# en f9c98e
cases-apply-first = 更新は保存済みのオブジェクトから始まります。先に{ $file }を適用してから編集してください。
# en d51a32
export-mend-cases = 先に、実行できないケースを修正してください。
# en 26a81d
export-no-cases = エクスポートするケースがありません。
# en 745814
export-mend-crd = { $name }はサーバーに拒否されるため、先に修正してください。
# en fb61af
export-should-pass = { $version }で成功するはずのケース: { $title }
# en 87535e
export-should-fail = { $version }で失敗するはずのケース: { $title }
# en b2e9f6
export-should-pass-update = { $version }で成功するはずの更新: { $title }
# en e2cabb
export-should-fail-update = { $version }で失敗するはずの更新: { $title }

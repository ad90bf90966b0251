# en d2c9bd
history = 履歴
# en 8990d4
history-hint = ファイルとクラスターの以前の状態
# en 6d48a7
history-unavailable = 作業が保存されていないため、履歴はありません。
# en 209cc8
history-empty = 以前の状態はまだありません。変更、削除、リセットの前に自動で保存されます。
# en e56482
history-states = 以前の状態
# en 5ae8b8
history-introduction = 状態を開くと、現在との違いを確認して、その時点に戻せます。
# en 1f9d5c
history-loses-nothing = 復元しても、現在の状態は履歴に残ります。
# en fdd525
history-other-work = ほかの保存済みの作業
# en b7aa7f
history-forget = 削除
# en 09e699
history-forget-all = すべて削除
# en 3607ba
history-forget-confirm = 完全に削除しますか？
# en a41f41
history-not-deleted = ブラウザーのストレージから削除できませんでした。
# en 2053fe
history-cluster-was-reset = リセットしました。クラスターを空にし、ファイルはそのまま残しました。
# en bc1b46
history-all-was-reset = リセットしました。クラスターを空にし、ファイルをサンプルに置き換えました。
# en c1cc4e
history-undo-reset = リセットを取り消す
# en 5dc2aa
state-gone = この状態は、ブラウザーのストレージにもう残っていません。
# en 27968f
state-restore = この状態を復元
# en 0cc3bf
state-restore-hint = すべてのファイルとクラスターを置き換えます。
# en 7b7846
state-restored = ファイルとクラスターを{ $time }の状態に戻しました。直前の状態は「履歴」にあります。
# en 007c53
state-cluster-empty = クラスターは空でした。
# en 650640
state-cluster-same = クラスターは現在と同じでした。
# en cd678d
state-cluster-changed = クラスターのオブジェクトは現在と同じですが、一部は内容が異なります。
# en 3b0541
state-objects-gone = その後なくなったオブジェクトは、クラスターが自動で作成したものを含めて{ $count }個です。
# en 92b4d9
state-objects-later = その後追加されたオブジェクトは、クラスターが自動で作成したものを含めて{ $count }個です。
# en 95f887
state-differing-files = 現在と異なるファイル
# en 1b0528
state-further-files = 現在と異なるファイルは、ほかに{ $count }個あります。
# en 8b9df2
state-later-files = その後追加されたファイルは{ $count }個です。
# en aac341
state-files-same = ファイルは現在と同じでした。
# en cdb2cf
state-bring-back = 取り出す
# en ee33dd
state-bring-back-file = { $file }を取り出す
# en 8020a4
state-before-reset = リセットの前
# en 6ef112
state-before-restart = やり直しの前
# en c608a4
state-before-restore = 以前の状態を復元する前
# en 24d1cc
state-before-undo = 「元に戻す」の前
# en ae3686
state-before-delete = { $path }を削除する前
# en 91437c
state-before-replace =
    { $others ->
        [0] { $name }を置き換える前
       *[other] { $name }ほか{ $others }件を置き換える前
    }
# en 284bb0
state-before-overwrite = { $name }を上書きする前
# en ab22ee
state-before-typing = { $name }を編集する前
# en 9ac1f8
state-with-edit = kubectl editで入力した内容({ $name })を含む状態
# en 2e4809
state-before-command = $ { $line } の実行前
# en 7285e6
state-before-other-tab = 2つのタブが同じ箇所を変更する前
# en 4b1cda
state-before-cluster-lost = エンジンがクラスターを失う前
# en 5a27a3
state-before-migration = 旧バージョンの作業を引き継ぐ前
# en 426bc9
state-unknown = 以前の状態
# en 5a9c49
saving-full = このサイト用のブラウザーのストレージがいっぱいのため、最新の変更は保存されていません。保存済みの内容は無事です。「履歴」で以前の状態を削除するか、ディスクの空き容量を増やしてください。
# en 82055d
saving-unavailable = ブラウザーがこのサイトのストレージを禁止または消去したため、作業は保存されていません。残したいものは、ダウンロードするか共有してください。
# en 45e6d6
saving-unreadable = 保存済みの作業を読み取れません。データはそのまま残し、新たな保存は行いません。
# en 6d4260
saving-newer = 作業は新しいバージョンのPlaygroundで保存されています。再読み込みすると開けます。それまでは何も保存されません。
# en 27cbf1
saving-damaged = 保存済みの作業を読み取れません。データはブラウザーのローカルストレージに残っています。

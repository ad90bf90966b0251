# en 559ec5
release-menu = Kubernetes { $release }: リリースを選択
# en 141f67
release-of-cluster = クラスターのリリース
# en 98f765
release-for-acceptance = CRDとポリシーの受け入れ判定のみ
# en 0c05ce
release-oldest = このプロジェクトがサポートする最も古いリリース
# en 932ffd
release-no-oldest = 指定なし
# en 5b899b
release-manual = リリースについて
# en 0b7f7a
release-switched = クラスターはKubernetes { $release }になりました。
# en d6c576
release-switched-elsewhere = ブラウザーの別のタブが、クラスターをKubernetes { $release }に変更しました。
# en e04683
release-objects-carried = オブジェクトは再検証されずに引き継がれました。以前のクラスターは履歴にあります。
# en 4b974d
release-acceptance-only = CRDとポリシーの受け入れと拒否はそのリリースと同じです。それ以外は{ $full }と同じです。
# en c0e7f1
release-needed = このコマンドにはKubernetes { $release }以降が必要ですが、クラスターは{ $present }です。
# en 28f7e7
release-unknown = 「{ $name }」は既知のKubernetesリリースではありません。指定できるのは{ $known }とlatestです。
# en d7a5be
state-before-release = Kubernetes { $release }に変更する前
# en ff4f31
state-other-release = リリースはKubernetes { $release }でした。
# en 6ac565
cases-tab-releases = 試すリリース
# en c870e3
cases-tab-this-release = このリリースで実行
# en 7cefab
cases-tab-all-releases = 複数のリリースで実行

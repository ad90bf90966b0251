# en 559ec5
release-menu = Kubernetes { $release }：选择版本
# en 141f67
release-of-cluster = 集群的版本
# en 98f765
release-for-acceptance = 仅用于判断是否接受 CRD 和策略
# en 0c05ce
release-oldest = 此项目支持的最旧版本
# en 932ffd
release-no-oldest = 未设置
# en 5b899b
release-manual = 关于版本
# en 0b7f7a
release-switched = 集群现在是 Kubernetes { $release }。
# en d6c576
release-switched-elsewhere = 另一个浏览器标签页已将集群改为 Kubernetes { $release }。
# en e04683
release-objects-carried = 其中的对象已原样保留，未重新校验。之前的集群可在“历史”中找到。
# en 4b974d
release-acceptance-only = 它像该版本一样接受或拒绝 CRD 和策略，其余行为与 { $full } 相同。
# en c0e7f1
release-needed = 此命令需要 Kubernetes { $release } 或更高版本，而集群是 { $present }。
# en 28f7e7
release-unknown = “{ $name }”不是已知的 Kubernetes 版本。已知的版本有 { $known } 和 latest。
# en d7a5be
state-before-release = 改为 Kubernetes { $release } 之前
# en ff4f31
state-other-release = 当时的版本是 Kubernetes { $release }。
# en 6ac565
cases-tab-releases = 要尝试的版本
# en c870e3
cases-tab-this-release = 在此版本上
# en 7cefab
cases-tab-all-releases = 跨版本

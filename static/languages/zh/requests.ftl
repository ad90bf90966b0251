# en 88bbcb
step-discovery = API 发现
# en 007803
step-answered = 已答复
# en 77e1ec
step-patched = 已修改
# en da0922
step-converted = 转为 { $to }
# en b73daf
step-read = 已读取
# en e2c42d
step-listed = 读取 { $count } 个
# en 8db6ed
step-created = 已创建
# en 16334f
step-updated = 已更新
# en a021de
step-deleted = 已删除
# en 2635b0
step-unchanged = 未改变
# en 91c117
step-dry-run = 试运行
# en 5cfd1b
step-watching = 监视中
# en b3186e
step-admin = 管理员
# en 8b9f64
step-errors = { $count } 个错误
# en 4819ab
step-decoded = 已解码
# en 8ae0b4
step-fields-added = +{ $count } 个字段
# en 6339e5
step-fields-dropped = −{ $count } 个字段
# en 306244
step-fields-changed = +{ $added } −{ $dropped } 个字段
# en a4a72c
step-no-change = 无变更
# en 0bab06
step-valid = 有效
# en 612c1c
step-admitted = 已准入
# en d937f7
step-not-needed = 无需转换
# en a33a32
stage-token = 该令牌属于 { $user }。
# en 2e9e34
stage-admin = 调用者是 system:masters 组的 kubernetes-admin。
# en 3ddae8
stage-impersonated = 调用者以 { $user } 的身份操作，所属组为 { $groups }。
# en 07741e
stage-discovery = 服务器返回自身的描述，不会读取 etcd。
# en 3bfd42
stage-routed-custom = 该路径指向 { $api_version } 中的 { $kind }，由 CRD 定义。
# en 0268bd
stage-routed-built-in = 该路径指向 { $api_version } 中的 { $kind }，由服务器内置。
# en b95904
stage-no-resource = { $version } 中没有提供 { $resource }：它的 CRD 处于 Established 状态吗？
# en 49fc07
stage-no-version = { $resource } 不在 { $version } 中提供，而是在 { $preferred } 中提供。如果你没有指定版本，kubectl 用的是其缓存中的版本；`kubectl api-resources` 会刷新缓存。
# en 1bfc16
stage-no-subresource = { $kind } 没有子资源“{ $subresource }”。
# en 938cad
stage-add-subresource = 在 CRD 的版本中用 `subresources.{ $subresource }` 启用它。
# en 86aadb
stage-unselectable = `{ $field }` 不在此版本的 `selectableFields` 中。未指定时，只能按名称和名字空间进行选择。
# en 43384d
stage-reviewed = 服务器只答复询问，不存储任何内容。
# en 527195
stage-decoded-stored = 已存储的内容会按当前的模式重新剪裁并填入默认值。
# en 899ad8
stage-decoded = 丢弃未知字段，填入默认值，并记录每个字段的管理者。
# en e0b76c
stage-strict = 客户端要求严格的字段校验，因此以下字段被拒绝：{ $fields }。
# en eb8d72
stage-conflict = 要接管这些字段，请加上 `--force-conflicts`。要把它们留给所有者，请从文件中删去。
# en 113bf6
stage-patch-type = 自定义资源不接受 kubectl 默认发送的策略性合并补丁。请加上 `--type=merge`。
# en ce8088
stage-mutated = 某个变更 Webhook 修改了该对象。
# en 1935ba
stage-not-mutated = 没有变更 Webhook 修改该对象。
# en 2c46ce
stage-valid = 该对象符合其模式和规则。
# en 6a230e
stage-admitted = 没有任何策略、Webhook 或配额拒绝它。
# en fb1cd3
stage-not-converted = 请求所用的版本就是存储版本。
# en 70d2a1
stage-converted = 该对象从 { $from } 转换为 { $to }。
# en 05cc56
stage-key = etcd 中的键为 { $key }。
# en 572327
stage-keys = etcd 中的键以 { $prefix } 开头。
# en 89c9b7
stage-unchanged = 对象没有变化，因此不会写入任何内容。
# en e3e47e
stage-dry-run = 试运行不会写入 etcd。
# en dd642e
stage-notified = 各个监视和控制器会收到修订版本 { $revision } 的通知。
# en 0bb225
stage-watching = 监视已建立，从修订版本 { $revision } 开始。
# en e5707b
rbac-privileged = system:masters 的成员可以执行任何操作，不会查询任何角色。
# en 2c670a
rbac-allowed = 由 { $source } 通过规则 { $rule } 允许。
# en 695b63
rbac-nearest = 最接近的规则是 { $rule }，来自 { $source }。
# en 506ccf
rbac-other-namespace = 有一条规则本可以允许此操作，但 { $source } 只在它自己的命名空间内生效。
# en 83c981
rbac-no-rule = 绑定到“{ $user }”的角色都没有针对 { $target } 的规则。
# en 33ea54
rbac-lacks-verb = 它缺少动词“{ $verb }”。
# en e6cca9
rbac-lacks-group = 它缺少 API 组“{ $group }”。
# en f7cc06
rbac-lacks-resource = 它缺少资源“{ $resource }”。
# en d721f6
rbac-lacks-name = 它缺少资源名称“{ $name }”。
# en 83ed52
rbac-lacks-url = 它缺少 URL“{ $url }”。
# en d9f04c
trigger-retry = 重试
# en 56d2e1
trigger-timer = 定时器
# en 84f27b
request-authentication = 身份认证
# en 561b02
request-authorization = 鉴权
# en c2f54b
request-routing = 路由
# en 51f4d9
request-decoding = 解码
# en 74302b
request-mutation = 变更准入
# en 83541b
request-validation = 校验
# en 2dd71b
request-admission = 验证准入
# en a65a66
request-conversion = 转换
# en 85ed20
request-storage = 存储
# en 4a1acb
request-notification = 通知
# en e2a2f8
request-stage-passed = { $stage }阶段放行了该请求
# en a38145
request-stage-changed = { $stage }阶段做了更改
# en fc1ffa
request-stage-refused = { $stage }阶段拒绝了该请求
# en f7ba5f
request-conflict = 此次 apply 要更改的字段归另一个字段管理器所有
# en bb2353
request-accepted = 服务器接受了请求：{ $outcome }
# en 26294c
request-answered = 服务器响应了请求
# en beee21
request-other-version = 此请求使用 { $version }，而服务器首选 { $preferred }。如果你没有指定版本，kubectl 用的是其缓存中的版本；`kubectl api-resources` 会刷新缓存。
# en bb0062
request-status-ignored = `status` 被忽略，因为此类别有 status 子资源。请用 `--subresource=status` 写入。
# en 9543cd
request-deletion-held = 对象只是被标记为删除。它会一直保留，直到以下 Finalizer 被移除：`{ $finalizers }`。
# en 40f478
request-ignored-by-status = `{ $field }` 保持不变，因为 status 子资源只更改 `status`。
# en 9dc9e7
request-sender = 由 `{ $client }` 发送，触发原因：{ $trigger }。
# en 8941fc
request-update-diff = 已存储的对象与本次更新
# en 620699
request-create-diff = 发送的内容与服务器处理后的结果
# en a6bd41
request-exchange = HTTP 请求与响应
# en 29b2d9
request-select-stage = 在图中选择一个阶段，即可查看对象在该阶段前后的样子。
# en 184a14
request-applies-patch = 此阶段还会把补丁应用到已存储的对象上。
# en 68a8b4
request-object-unchanged = 对象在此阶段没有变化。
# en e3b235
request-whole-object = 完整的对象
# en c047c6
request-body-too-large = （正文过大，未予保留。）
# en 1ef93a
request-from = 来自 { $client }，身份为 { $user }
# en 02b541
request-response = 响应

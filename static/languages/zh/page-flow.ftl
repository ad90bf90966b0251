# en 7e991c
flow = 请求流程
# en 461582
flow-earlier = 上一个请求
# en d33c6a
flow-later = 下一个请求
# en fbc9a0
flow-position = 请求 { $number }/{ $count }
# en e2e952
flow-hint = 应用文件或运行命令，即可查看它在 API 服务器中的处理过程。
# en cc3756
flow-whole-diagram = 完整流程图
# en 1d5e5c
flow-unfold = 显示完整流程图
# en 2de9bb
flow-fold = 将流程图折叠为一行
# en 6bf4ab
flow-outcome = 结果
# en 0f134c
flow-failures = 失败的请求
# en ef641f
flow-failed = 失败：{ $count } 个
# en 6a3b72
flow-new-path = 新增路径
# en 655ae1
flow-path-gone = 已移除路径
# en 7396bc
flow-reconcile = 调谐
# en 36a30e
flow-more-requests = 另有 { $count } 个
# en 967486
diagram-client = 客户端
# en 8447b1
diagram-client-failed = 失败
# en 07755d
diagram-client-succeeded = 成功
# en 9c56b9
diagram-authenticate = 身份认证
# en 9de66f
diagram-authenticate-idle = 用户身份
# en 175400
diagram-authorize = 鉴权
# en 4b5d66
diagram-route = 路由
# en 4a089a
diagram-route-idle = 到资源
# en e32553
diagram-decode = 剪裁、默认值
# en f022d1
diagram-decode-idle = 依据模式
# en 9168d4
diagram-mutate = 变更
# en 3bf89c
diagram-mutate-idle = Webhook
# en 897c7a
diagram-validate = 校验
# en 5fa4f0
diagram-validate-idle = 模式、CEL
# en bb7c8a
diagram-admit = 准入
# en babf32
diagram-admit-idle = 策略、配额
# en 7fe2d8
diagram-convert = 转换
# en eceb24
diagram-convert-idle = 为存储版本
# en 1ff2c3
diagram-store-idle = 未更改
# en 735eb7
diagram-notify = 监视者
# en 46942e
diagram-notify-idle = 无事件
# en 18a591
diagram-passed = { $name } { $summary }，已通过
# en da4a29
diagram-changed = { $name } { $summary }，有更改
# en c6e9c5
diagram-refused = { $name } { $summary }，已拒绝
# en b24e3b
diagram-not-involved = { $name } { $summary }，未涉及
# en 29e6c6
diagram-not-reached = { $name } { $summary }，未到达
# en 06c7a4
clock = 集群时钟
# en 6eb420
clock-pause = 暂停
# en 97adae
clock-resume = 继续
# en 4d6d97
clock-skip = 快进
# en 287adf
clock-seconds = { $count } 秒
# en 63f4a9
clock-minutes = { $count } 分钟
# en 94263a
clock-hours = { $count } 小时
# en 160528
clock-days = { $count } 天
# en 73fafa
clock-hold = 挂起控制器
# en 0e9acf
clock-release = 恢复控制器
# en 5eba00
clock-step = 单步（{ $waiting } 个等待中）
# en aebb42
clock-step-hint = 运行一次调谐

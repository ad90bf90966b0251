finding-quiet-rules =
    { $count ->
        [one] { $count } rule passed or had no field to validate
       *[other] { $count } rules passed or had no field to validate
    }
finding-warning = The server warns: { $text }
# $error is a sentence without its full stop.
finding-forgiven = { $error }. It is forgiven, as this update leaves the value alone.
finding-pruned = The server does not keep `{ $path }`, which is not a known field.
finding-lost-in-conversion = `{ $path }` is lost in the conversion to { $version }, which has no such field.
finding-pruned-null = The server does not keep `{ $path }`, which is null but not nullable.
finding-unknown-field = `{ $path }` is not a known field, and the client asked for strict field validation.
finding-duplicate-field = `{ $path }` is there twice, and the client asked for strict field validation.
finding-defaulted = `{ $path }` gets its default, `{ $value }`.
finding-patch-failed = Step { $number } of the patch failed: { $message }.
finding-patch-failed-at = Step { $number } of the patch at `{ $pointer }` failed: { $message }.
finding-quota = Quota `{ $name }`: { $entry }: { $used } of { $hard } used
finding-served = `{ $path }` is now served.
finding-unserved = `{ $path }` is no longer served.
rule-passed = The rule `{ $rule }` at `{ $path }` passed.
rule-failed = The rule `{ $rule }` at `{ $path }` failed: { $message }
rule-out-of-budget = The rule `{ $rule }` at `{ $path }` used up the object's budget.
# One of the rule-skipped- sentences follows.
rule-skipped = The rule `{ $rule }` at `{ $path }` did not run.
rule-skipped-absent = The field is absent or null.
rule-skipped-no-old-value = It is a transition rule, and the field has no old value.
rule-skipped-errors = The object has an error of type, size, enum or a required field.
rule-skipped-rule-cost = An earlier rule passed the cost limit.
rule-skipped-message-cost = An earlier messageExpression passed a cost limit.
rule-skipped-budget = The rules before it have used up the object's budget.
rule-cost = It cost { $cost }.
# $outcome is one of the policy- or mismatch- sentences.
finding-policy = Policy `{ $name }`: { $outcome }
finding-policy-no-such-key = The policy `{ $policy }` reads `{ $key }`, which is absent. If that is no misspelling, test an optional field with `has()` first, and a map's key with `in`.
finding-policy-binding = Policy `{ $name }`, binding `{ $binding }`: { $outcome }
policy-unbound = No binding names this policy, so it does nothing.
policy-no-params = No params were found, and the binding allows that.
policy-passed = Every validation passed.
policy-passed-with-params = Every validation passed with the params { $params }.
policy-denied = Denied: { $message }
policy-warned = Let through with a warning: { $message }
policy-audited = Recorded in the audit log: { $message }
policy-error-ignored = An error, which failurePolicy ignores: { $message }
# $outcome is one of the webhook- or mismatch- sentences.
finding-webhook = Webhook `{ $name }`: { $outcome }
webhook-allowed = Allowed.
webhook-patched = Allowed, with a patch.
webhook-denied = Denied.
webhook-converted = Converted.
webhook-not-converted = The conversion failed.
webhook-call-failed = The call failed: { $message }
webhook-no-stand-in = The playground runs no programs, so nothing answers for this webhook. Write a Webhook object in its place, or skip such webhooks with: kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true
webhook-skipped = Skipped, as the playground can't run it. A real cluster would call it.
webhook-error-ignored = Its failurePolicy is Ignore, so the request goes on after: { $message }
mismatch-no-rule = Not about this request: no rule names this operation on this resource.
mismatch-excluded = Not about this request: excludeResourceRules leaves it out.
mismatch-namespace = Not about this request: namespaceSelector does not select its namespace.
mismatch-object = Not about this request: objectSelector selects neither the object nor its old self.
mismatch-condition = Not about this request: the match condition { $name } is false.
evidence-sent = Sent
evidence-answered = Answered
evidence-alternative = Alternative [{ $index }]
evidence-fits = fits
evidence-rule = The rule

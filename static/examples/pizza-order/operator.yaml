# Takes the payment from a Secret, then moves each PizzaOrder on by one phase every five seconds.
apiVersion: crd-playground.local/v1
kind: Operator
metadata:
  name: pizza-operator
spec:
  for: {apiVersion: example.com/v1, kind: PizzaOrder}
  serviceAccountName: pizza-operator
  lookups:
    - name: payment
      apiVersion: v1
      kind: Secret
      objectName: ${ self.spec.paymentSecret }
  variables:
    - name: paid
      value: ${ self.?status.paidAt.hasValue() || lookups.?payment.data.card.hasValue() }
    - name: paidAt
      value: ${ self.?status.paidAt.orValue(string(now)) }
    # The phase follows from the clock, so an operator that was stopped catches up.
    - name: step
      value: ${ [(now - timestamp(variables.paidAt)).getSeconds() / 5, 3].min() }
  status:
    phase: "${ variables.paid ? ['PREP', 'BAKE', 'QUALITY CHECK', 'DELIVERED'][variables.step] : 'UNPAID' }"
    paidAt: "${ variables.paid ? variables.paidAt : null }"
  conditions:
    - type: Paid
      status: ${ variables.paid }
      reason: "${ variables.paid ? 'CardAccepted' : 'NoCard' }"
    - type: Delivered
      status: ${ self.status.phase == 'DELIVERED' }
      reason: "${ self.status.phase == 'DELIVERED' ? 'AtTheDoor' : 'NotYet' }"
  events:
    - when: ${ !variables.paid }
      type: Warning
      reason: NoCard
      message: There is no Secret ${ self.spec.paymentSecret } with the key "card"
    - when: ${ self.status.phase == 'DELIVERED' }
      reason: Delivered
      message: Enjoy your ${ self.spec.pizza }
  requeueAfter: "${ variables.paid && variables.step < 3 ? dyn('5s') : null }"

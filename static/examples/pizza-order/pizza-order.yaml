apiVersion: v1
kind: Secret
metadata:
  name: wallet
stringData:
  card: not a real card
---
apiVersion: example.com/v1
kind: PizzaOrder
metadata:
  name: lunch
spec:
  pizza: margherita
  paymentSecret: wallet

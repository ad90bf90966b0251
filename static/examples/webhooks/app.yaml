apiVersion: example.com/v2
kind: App
metadata:
  name: shop
spec:
  image: registry.example.com/shop:1.0

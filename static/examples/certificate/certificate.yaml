apiVersion: example.com/v1
kind: Certificate
metadata:
  name: shop
spec:
  secretName: shop-tls
  dnsNames: [shop.example.com]
  duration: 3m
  renewBefore: 1m

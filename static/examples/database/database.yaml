apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
spec:
  version: "17"
  storage: 10Gi
  backupSchedule: "*/5 * * * *"

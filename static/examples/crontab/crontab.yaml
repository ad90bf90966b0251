# Then apply this. What does the server say to 15 replicas?
apiVersion: stable.example.com/v1
kind: CronTab
metadata:
  name: nightly
spec:
  cronSpec: "0 3 * * *"
  image: backup:1.4
  replicas: 3

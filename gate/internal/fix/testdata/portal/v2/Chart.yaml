apiVersion: v2
name: portal
version: 2.0.0

```yaml
opgen: 1
```

# 1:1: not valid YAML: found character that cannot start any token; remove the Markdown fence around it

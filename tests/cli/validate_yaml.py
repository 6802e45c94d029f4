"""Usage: validate_yaml.py SCHEMA FILE... Prints a line for each file that does not fit."""

import json
import sys

import jsonschema
import yaml

with open(sys.argv[1], "rb") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
misfits = 0
for path in sys.argv[2:]:
    with open(path, "rb") as file:
        # The round trip makes every key a string, as an editor does.
        document = json.loads(json.dumps(yaml.load(file, yaml.CSafeLoader)))
    error = jsonschema.exceptions.best_match(validator.iter_errors(document))
    if error:
        print(f"{path}: {error.json_path}: {error.message}")
        misfits += 1
sys.exit(misfits > 0)

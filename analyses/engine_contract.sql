{#- Compiles to the JSON that the command line reads: the input tables, the measures and a run row's pair. -#}
{{ tojson({'inputs': input_contract(), 'measures': measure_catalog(), 'pair_hash': pair_hash()}) }}

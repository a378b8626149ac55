{#- No two rows share these columns. Nulls count as equal. -#}
{% test unique_key(model, columns) %}
select {{ columns | join(', ') }} from {{ model }}
group by {{ columns | join(', ') }}
having count(*) > 1
{% endtest %}

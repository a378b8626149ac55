# Unit tests have no tolerance, so every expected value here is exact in binary.
unit_tests:
  - name: precision_is_read_at_each_relevant_rank
    model: measure_precision
    config: &own_project
      enabled: "{{ (target.profile_name == 'rankpack' and target.type == 'duckdb') | as_bool }}"
    given:
      - input: ref('rankpack', 'task_hits')
        format: csv
        rows: |
          task_id,topic_id,model,rank,relevant
          1,t,measure_precision,1,false
          1,t,measure_precision,2,true
          1,t,measure_precision,8,true
          2,t,measure_precision,2,true
          2,t,measure_precision,8,true
      - input: ref('rankpack', 'task_topics')
        format: csv
        rows: |
          task_id,topic_id,model,family,all_relevant
          1,t,measure_precision,AP,4
          2,t,measure_precision,RR,4
    expect:
      rows:
        - {task_id: 1, value: 0.1875}
        - {task_id: 2, value: 0.5}

  - name: holm_steps_down_and_never_falls
    model: significance
    config: *own_project
    given:
      - input: ref('rankpack', 'paired_samples')
        format: csv
        rows: |
          comparison_id,measure,test,correction
          a,AP,t,holm
          b,AP,t,holm
          c,AP,t,holm
          untestable,AP,t,holm
      - input: ref('rankpack', 't_quantiles')
        rows: []
      - input: ref('rankpack', 'paired_tests')
        format: csv
        rows: |
          comparison_id,measure,test,p_value
          a,AP,t,0.125
          b,AP,t,0.15625
          c,AP,t,0.5
    expect:
      rows:
        - {comparison_id: a, p_adjusted: 0.375}
        - {comparison_id: b, p_adjusted: 0.375}
        - {comparison_id: c, p_adjusted: 0.5}
        - {comparison_id: untestable, p_adjusted: null}

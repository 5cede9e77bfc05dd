features:
  - name: Second Wind
    edition: "2014"
    text: Regain 1d10 hit points, plus your fighter level.
    uses: 1
    returns: short_rest
    mechanics:
      - {kind: card, cost: minor, aim: self, prices: [$use], then: [{kind: heal, amount: 1d10 + fighter_level}]}

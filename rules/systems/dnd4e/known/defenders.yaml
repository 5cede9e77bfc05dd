shared:
  mine: &mine {kind: condition, condition: marked, mine: true}
  without_me: &without_me {kind: not, of: [{kind: targeted, who: me}]}
  punish: &punish [offer_attack]

features:
  - name: Combat Challenge
    without: [Combat Challenge (Hybrid)]
    text: &challenge Mark whom you attack, hit or miss. If a marked enemy beside you shifts, or attacks without including you, you may attack it.
    mechanics:
      - &mark {kind: extra, when: attack, every_target: true, then: [{kind: effect, condition: marked, until: source_turn_end}]}
      - &on_attack {kind: trigger, when: attacks, who: enemy, only_if: [*mine, *without_me], then: *punish}
      - &on_shift {kind: trigger, when: acts, who: enemy, only_if: [*mine, {kind: tag, among: [shift]}], then: *punish}

  - name: Combat Challenge
    text: *challenge
    left: A hybrid marks only with fighter powers.
    mechanics: [{<<: *mark, optional: true}, *on_attack, *on_shift]

  - name: Combat Superiority
    text: Add your Wisdom modifier to opportunity attacks.
    left: A hit stops the enemy’s movement.
    mechanics:
      - {kind: modifier, to: [attack], amount: wis, only_if: [{kind: tag, among: [provoked]}, {kind: not, of: [{kind: tag, among: [offered]}]}]}

  - name: Divine Challenge
    line: "marks one creature, and punishes it for ignoring you"
    text: Mark one creature. The first time in a round that it attacks without including you, it takes radiant damage.
    left: The mark ends if, on your turn, you neither attack it nor end beside it.
    mechanics:
      - kind: card
        cost: minor
        most_targets: 1
        prices: [once_per]
        then:
          - {kind: end_effect, whom: enemies, name: Divine Challenge, mine: true}
          - {kind: effect, name: Divine Challenge, condition: marked, until: encounter_end}
      - kind: trigger
        when: attacks
        who: enemy
        first_in: own_turn
        only_if: [{kind: effect, name: Divine Challenge, mine: true}, *without_me]
        then: [{kind: damage, amount: "level[1: 3, 11: 6, 21: 9] + cha", damage_types: [radiant]}]

  - name: Lay on Hands
    text: Spend one of your own healing surges. The creature that you touch regains its own surge value.
    uses: max(1, wis)
    mechanics:
      - kind: card
        cost: minor
        aim: allies
        most_targets: 1
        prices: [$use, {kind: spend, resource: surges}, {kind: once_per, span: own_turn}]
        then: [{kind: heal, amount: their.surge_value}]

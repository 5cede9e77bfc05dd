shared:
  anthem: &anthem
    kind: card
    count: 1
    aim: self
    then:
      - kind: effect
        whom: allies
        name: Courageous Anthem
        rounds: 1
        modifiers:
          - {to: attack, amount: 1, type: status}
          - {to: damage, amount: 1, type: status}
          - {to: saves, amount: 1, type: status, only: fear}
  anthem_text: &anthem_text For a round, you and your allies have +1 to attacks, damage and saves against fear.
  anthem_left: &anthem_left Take it off any ally beyond 60 ft.
  hands: &hands
    kind: card
    count: 1
    aim: allies
    most_targets: 1
    then:
      - {kind: heal, amount: (level + 1) / 2 * 6, only_if: [&living {kind: not, of: [&undead {kind: sheet, line: creature_type, among: [undead]}]}]}
      - {kind: effect, name: Lay on Hands, rounds: 1, modifiers: [{to: ac, amount: 2, type: status}], only_if: [*living, {kind: side, side: ally}]}
      - kind: remind
        only_if: [*undead]
        text: The undead are not healed. Deal 1d6 vitality for each rank, with a basic Fortitude save. A failure also brings −2 AC for a round.
  hands_text: &hands_text Touch a creature to heal 6 hit points for each rank. An ally also has +2 AC for a round. The undead are not healed.
  treated: &treated {kind: effect, name: Had Battle Medicine, rounds: 14400}
  treat: &treat {kind: check, skill: medicine, critical_failure: [{kind: damage, amount: 1d8}]}

spells:
  - {name: Courageous Anthem, line: +1 to your side’s attacks and damage, also: [Inspire Courage], text: *anthem_text, left: *anthem_left, mechanics: [*anthem]}
  - {name: Lay on Hands, text: *hands_text, mechanics: [*hands]}

features:
  - {name: Courageous Anthem, line: +1 to your side’s attacks and damage, also: [Inspire Courage], text: *anthem_text, left: *anthem_left, mechanics: [*anthem]}
  - {name: Lay on Hands, text: *hands_text, mechanics: [{<<: *hands, prices: [{kind: spend, resource: focus_points}]}]}

traits:
  - name: Battle Medicine
    line: "a Medicine check, to heal 2d8 or more"
    text: Roll Medicine to heal a creature, once a day for each. A higher DC heals more, and needs a higher rank in Medicine.
    mechanics:
      - kind: card
        count: 1
        aim: allies
        most_targets: 1
        keywords: [manipulate]
        only_if: [{kind: not, of: [{kind: effect, name: Had Battle Medicine, mine: true}]}]
        then:
          - kind: choose
            options:
              - name: DC 15
                then: [{<<: *treat, dc: 15, success: [{kind: heal, amount: 2d8}], critical_success: [{kind: heal, amount: 4d8}]}]
              - name: DC 20
                then: [{<<: *treat, dc: 20, success: [{kind: heal, amount: 2d8 + 10}], critical_success: [{kind: heal, amount: 4d8 + 10}]}]
              - name: DC 30
                then: [{<<: *treat, dc: 30, success: [{kind: heal, amount: 2d8 + 30}], critical_success: [{kind: heal, amount: 4d8 + 30}]}]
              - name: DC 40
                then: [{<<: *treat, dc: 40, success: [{kind: heal, amount: 2d8 + 50}], critical_success: [{kind: heal, amount: 4d8 + 50}]}]
          - *treated

  - name: Bon Mot
    line: "Diplomacy, to lower Will and Perception"
    text: Roll Diplomacy against a foe’s Will DC. For a minute it has −2 to Perception and Will saves, or −3 on a critical success.
    left: It must understand you, and can end the penalty with a retort.
    mechanics:
      - kind: card
        count: 1
        most_targets: 1
        then:
          - kind: check
            skill: diplomacy
            versus: will
            success:
              - &stung
                kind: effect
                name: Bon Mot
                rounds: 10
                modifiers: [{to: perception, amount: -2, type: status}, {to: will, amount: -2, type: status}]
            critical_success:
              - {<<: *stung, modifiers: [{to: perception, amount: -3, type: status}, {to: will, amount: -3, type: status}]}
            critical_failure: [{<<: *stung, whom: me}]

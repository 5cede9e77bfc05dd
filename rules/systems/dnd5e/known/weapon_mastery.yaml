features:
  - name: Weapon Mastery
    also: [Weapon Master]
    like: "^weapon mastery|\\((cleave|graze|nick|push|sap|slow|topple|vex)\\)$|^(cleave|graze|nick|push|sap|slow|topple|vex) \\([a-z ,]+\\)$"
    text: Graze, Sap, Slow and Vex apply by themselves. Cleave, Nick, Push and Topple are ticks on the attack.
    mechanics:
      - kind: rider
        name: Graze
        when: miss
        only_if: [{kind: mastery, property: graze}]
        damage: [{amount: attack_modifier}]
      - kind: rider
        name: Sap
        only_if: [{kind: mastery, property: sap}]
        then:
          - {kind: effect, name: Sapped, modifiers: [{to: attack, edge: disadvantage}], once: true, until: source_turn_start}
      - kind: rider
        name: Slow
        only_if: [{kind: mastery, property: slow}]
        then: [{kind: effect, name: Slowed by a weapon, modifiers: [{to: speed, amount: -10}], until: source_turn_start}]
      - kind: rider
        name: Vex
        only_if: [{kind: mastery, property: vex}]
        then:
          - kind: effect
            whom: me
            name: Vex
            modifiers: [{to: attack, edge: advantage, against: target}]
            once: true
            until: source_turn_end
      - kind: extra
        name: Topple
        only_if: [{kind: mastery, property: topple}]
        then: [{kind: save, ability: con, dc: 8 + proficiency + attack_modifier, failure: [{kind: effect, condition: prone}]}]
      - kind: extra
        name: Push
        optional: true
        only_if: [{kind: mastery, property: push}]
        then: [{kind: remind, text: Push a Large or smaller target up to 10 ft straight back.}]
      - kind: extra
        name: Cleave
        when: played
        only_if: [{kind: mastery, property: cleave}]
        prices: [once_per]
        cost: free
        damage: [{amount: "-max(0, attack_modifier)"}]
        then: [{kind: remind, text: "It follows a hit, and is aimed at a second creature within 5 ft of the first."}]
      - kind: extra
        name: Nick
        when: played
        only_if: [{kind: mastery, property: nick}]
        prices: [once_per]
        cost: free
        damage:
          - {amount: "-max(0, attack_modifier)", only_if: [{kind: not, of: [{kind: feature, name: Two-Weapon Fighting}]}]}
        then: [{kind: remind, text: It is the extra attack that follows one with another light weapon.}]

shared:
  protect: &protect {kind: reaction, struck: ally, amount: 2 + level, note: The ally and the enemy must be within 15 ft.}

features:
  - name: Retributive Strike
    text: As a reaction, an ally takes 2 plus your level less damage, and you can Strike the enemy if it is in reach.
    mechanics: [{<<: *protect, then: [{kind: offer_attack, at: attacker, cost: free}]}]

  - name: Glimpse of Redemption
    text: As a reaction, an ally takes 2 plus your level less damage, and the enemy is enfeebled 2 through its next turn.
    mechanics:
      - <<: *protect
        note: Both must be within 15 ft. The enemy may choose to deal no damage instead.
        then: [{kind: effect, whom: attacker, condition: enfeebled, value: 2, until: target_turn_end}]

  - name: Liberating Step
    text: As a reaction, an ally takes 2 plus your level less damage, can try to get free, and can Step.
    left: The ally can try to get free of what holds it, and then Step, as free actions.
    mechanics: [*protect]

  - name: Flash of Grandeur
    text: As a reaction, an ally takes 2 plus your level less damage, and the enemy is dazzled and revealed for a round.
    mechanics: [{<<: *protect, then: [{kind: effect, whom: attacker, condition: dazzled, until: source_turn_start}]}]

  - name: Selfish Shield
    text: As a reaction, you take 2 plus half your level less damage.
    left: Your Strikes on that enemy deal more damage through your next turn.
    mechanics: [{kind: reaction, amount: 2 + level / 2}]

traits:
  - name: Nimble Dodge
    text: As a reaction, you have +2 AC against one attack.
    mechanics: [{kind: reaction, how: defense, amount: 2, note: By the rules it is declared before the roll.}]

  - {name: Reactive Strike, also: [Attack of Opportunity], text: You are asked when an enemy in your reach sets it off.}
  - {name: Shield Block, text: "It is offered after a hit, if the sheet has a shield’s Hardness and the shield is raised."}

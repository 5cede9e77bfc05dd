headings: ["Hunter’s Edge:", "Rogue’s Racket:"]

shared:
  no_precision: &no_precision [{kind: immune, who: target, to: precision}]
  off_guard: &off_guard {kind: any, of: [{kind: condition, who: target, condition: off-guard}, {kind: tag, among: [flanking]}]}
  deft: &deft {kind: any, of: [{kind: weapon, traits: [agile]}, {kind: weapon, traits: [finesse]}]}
  deft_or_ranged: &deft_or_ranged {kind: any, of: [*deft, {kind: weapon, traits: [ranged]}]}
  prey: &prey {kind: effect, who: target, name: Hunted Prey, mine: true}
  panache: &panache {kind: effect, who: me, name: Panache}
  gain_panache: &gain_panache {kind: effect, whom: me, name: Panache, until: encounter_end}
  finisher: &finisher {kind: tag, among: [finisher]}
  precise: &precise {kind: rider, wasted_if: *no_precision}
  in_melee: &in_melee {kind: weapon, traits: [melee]}
  finishing: &finishing {<<: *precise, only_if: [*deft, *in_melee, *finisher], damage: [{amount: (level + 7) / 4 * 1d6}]}
  planned: &planned {kind: effect, who: target, name: Stratagem, mine: true}

features:
  - name: Sneak Attack
    without: [Ruffian, Ruffian Racket]
    text: Add precision damage to a hit on an off-guard creature, with an agile, finesse or ranged weapon.
    mechanics:
      - &sneak
        kind: extra
        every_target: true
        only_if: [*deft_or_ranged, *off_guard]
        wasted_if: *no_precision
        damage: [{amount: "level[1: 1d6, 5: 2d6, 11: 3d6, 17: 4d6]"}]

  - name: Sneak Attack
    text: Add precision damage to a weapon hit on an off-guard creature. Untick it if the weapon’s die is too large for a ruffian.
    mechanics: [{<<: *sneak, only_if: [weapon, *off_guard]}]

  - name: Hunt Prey
    line: chooses your prey
    text: Choose one creature as your prey. Your hunter’s edge counts against it.
    left: It is +2 to Seek and Track your prey, and no penalty in your second range increment.
    mechanics:
      - kind: card
        most_targets: 1
        then:
          - {kind: end_effect, whom: enemies, name: Hunted Prey, mine: true}
          - {kind: effect, name: Hunted Prey, until: long_rest}

  - name: Flurry
    also: [Flurry Edge]
    needs: [Hunt Prey]
    text: Against your prey, the multiple attack penalty is −3 and then −6, or −2 and −4 if agile. From level 17 it is less again.
    mechanics: [{kind: modifier, to: [attack], amount: "earlier_attacks * level[1: 2, 17: 3]", only_if: [*prey]}]

  - name: Precision
    also: [Precision Edge]
    needs: [Hunt Prey]
    text: Your first hit on your prey in a round adds 1d8 precision damage, 2d8 from level 11 and 3d8 from 19.
    mechanics:
      - <<: *precise
        only_if: [*prey]
        prices: [{kind: once_per, span: own_turn}]
        damage: [{amount: "level[1: 1d8, 11: 2d8, 19: 3d8]"}]

  - name: Outwit
    also: [Outwit Edge]
    needs: [Hunt Prey]
    text: You have +1 AC against your prey.
    left: It is +2 to Deception, Intimidation, Stealth and Recall Knowledge against your prey.
    mechanics:
      - {kind: modifier, to: [ac], amount: 1, type: circumstance, only_if: [{<<: *prey, who: attacker}]}

  - name: Devise a Stratagem
    line: rolls your next Strike’s die now
    text: Roll a d20 now. Tick “Stratagem” on your first Strike at that creature this turn, which then uses that die and your Intelligence.
    mechanics:
      - {kind: counter, key: stratagem, label: Stratagem’s die, returns: encounter}
      - kind: card
        most_targets: 1
        prices: [{kind: once_per, span: own_turn}]
        then:
          - {kind: set, whom: me, resource: stratagem, amount: 1d20}
          - {kind: effect, name: Stratagem, until: source_turn_start}
      - kind: extra
        name: Stratagem
        when: played
        only_if: [weapon, *planned]
        wasted_if: *no_precision
        damage: [{amount: (level + 3) / 4 * 1d6, only_if: [*deft_or_ranged, {kind: feature, name: Strategic Strike}]}]
        then:
          - {kind: fix_die, face: "@stratagem"}
          - {kind: end_effect, name: Stratagem, mine: true}
          - kind: effect
            whom: me
            name: Intelligence
            only_if: [*deft_or_ranged]
            modifiers: [{to: attack, amount: "max(0, int - attack_modifier)"}]
            once: true
            until: this_turn_end

  - {name: Strategic Strike, text: A Strike that uses your stratagem adds precision damage.}

  - name: Panache
    line: gains panache
    text: Gain panache, after a deed of your style. Tumble Through gives it by itself.
    mechanics:
      - {kind: card, cost: none, aim: self, then: [*gain_panache]}
      - {kind: modifier, to: [speed], amount: "level[1: 5, 3: 10, 7: 15, 11: 20, 15: 25, 19: 30]", type: status, only_if: [*panache]}
      - kind: card
        name: Tumble Through
        text: Roll Acrobatics against the creature’s Reflex DC, to move through its space and gain panache.
        most_targets: 1
        keywords: [move]
        then: [{kind: check, skill: acrobatics, versus: reflex, success: [*gain_panache]}]

  - name: Precise Strike
    edition: legacy
    text: With panache, an agile or finesse melee hit adds precision damage. A finisher adds that many d6s.
    mechanics:
      - *finishing
      - {<<: *precise, only_if: [*deft, *in_melee, *panache, {kind: not, of: [*finisher]}], damage: [{amount: (level + 7) / 4}]}

  - name: Precise Strike
    text: An agile or finesse melee hit adds precision damage. A finisher adds that many d6s.
    mechanics:
      - *finishing
      - {<<: *precise, only_if: [*deft, *in_melee, {kind: not, of: [*finisher]}], damage: [{amount: (level + 7) / 4}]}

  - name: Confident Finisher
    text: Spend your panache on a Strike that adds your finisher dice.
    left: A failure that is not critical deals half of those dice. You can attack no more this turn.
    mechanics:
      - kind: card
        most_targets: 1
        keywords: [finisher]
        only_if: [*panache]
        then: [{kind: strike, using: [melee]}, {kind: end_effect, whom: me, name: Panache}]

traits:
  - name: Sneak Attack
    text: It adds precision damage to a hit on an off-guard creature.
    mechanics:
      - {kind: extra, every_target: true, only_if: [weapon, *off_guard], wasted_if: *no_precision, damage: [{amount: $dice}]}

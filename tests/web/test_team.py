def test_only_an_adjudicator_turns_a_decision_into_an_edit(client, team):
    layer, headers = "/api/corpora/c/layers/col2", team.headers("reviewer")
    detail = client.get(f"{layer}/type?type=word0", headers=headers).json()
    url = f"{layer}/occurrences/{detail['groups'][0]['lines'][0]['id']}/decision"
    flag, edit = {"action": "flag", "label": "V"}, {"action": "relabel", "label": "V"}
    assert client.post(url, json=flag, headers=headers).status_code == 200
    assert client.post(url, json=edit, headers=headers).status_code == 403
    action = client.post(url, json=edit, headers=team.headers("adjudicator")).json()["action"]
    assert client.post(f"/api/corpora/c/actions/{action}/undo", headers=headers).status_code == 403


def test_a_disagreement_links_to_the_queue_in_which_it_arose(client, team):
    for name, verdict in (("reviewer", "error"), ("colleague", "ambiguity")):
        client.post(
            "/api/corpora/c/layers/col2/verdicts?method=entropy&seed=3",
            json={"type": "word0", "verdict": verdict},
            headers=team.headers(name),
        )
    page = client.get("/corpora/c/layers/col2/reviewers", headers=team.headers("viewer"))
    assert "type?type=word0&amp;method=entropy&amp;seed=3" in page.text


def test_blind_review_hides_the_flags_of_others_from_reviewers_alone(client, team):
    layer = "/api/corpora/c/layers/col2"

    def first_line(name):
        detail = client.get(f"{layer}/type?type=word0", headers=team.headers(name)).json()
        return detail["groups"][0]["lines"][0]

    client.patch("/api/corpora/c/team", json={"blind": True}, headers=team.headers("adjudicator"))
    url = f"{layer}/occurrences/{first_line('colleague')['id']}/decision"
    client.post(url, json={"action": "flag"}, headers=team.headers("colleague"))
    choices = [first_line(name)["choice"] for name in ("reviewer", "colleague", "adjudicator")]
    assert choices == [None, "flag", "flag"]

openapi: 3.1.0
info:
  title: Inocula Vendor API
  version: 1.0.0
  summary: Send a PCR panel result, get back an antimicrobial treatment report.
  description: |
    A laboratory system submits a result, polls its status, and fetches the report as JSON or PDF.

    # Authentication

    Every call carries the API key as a bearer token. A call with a body also carries
    `X-Vendor-Signature`: the hexadecimal HMAC-SHA256 of the exact bytes sent, keyed with the
    webhook secret. The body is canonical JSON, with unique, sorted keys and no whitespace
    between tokens. Serialize once, then sign and send those same bytes.

    # Extensions

    Whatever is marked **Extension** (`x-extension: true` in this document) is implemented by the
    sandbox, but a server may lack it. Clients should also accept 200 or 201 in place of 202,
    ignore fields they do not know, and treat an unknown status as still working.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: /api/v1
    description: The sandbox that is served beside this document
security:
  - apiKey: []
tags:
  - name: Connection
    description: Check that the base URL and the key are right.
  - name: Submissions
    description: Send a laboratory result and follow its progress.
  - name: Reports
    description: Fetch the finished report.

x-limits:
  rateWindowSeconds: 60
  # Requests per vendor in any sliding window. Operations name their bucket in x-rate-limit.
  rate:
    submit: 100
    status: 300
    report: 60
  size:
    x-extension: true
    bodyBytes: 1048576
    nestingDepth: 32
    resultsPerTest: 2000
    # For each of susceptibilities, remarks, diagnoses, kidney_function and medicines.
    entriesPerList: &entriesPerList 500
    # For each text in those lists.
    charactersPerText: &charactersPerText 10000

x-error-codes:
  INVALID_DATA_FORMAT:
    status: 400
    meaning: The body is not JSON, or a field is missing or malformed.
    remedy: Correct each field listed in `details`, then submit again.
  INVALID_API_KEY:
    x-extension: true
    status: 401
    meaning: The bearer key is missing, unknown or has been regenerated.
    remedy: Send the current key in the `Authorization` header, after the word `Bearer`.
  INVALID_SIGNATURE:
    x-extension: true
    status: 401
    meaning: The signature is missing or does not match the body, or the body is not canonical JSON.
    remedy: Sign the exact bytes you send with the webhook secret. `hint` names the mistake when it is a known one.
  FORBIDDEN:
    x-extension: true
    status: 403
    meaning: The `vendor_id` in the body is not the vendor that owns the key.
    remedy: Use the vendor ID that a ping returns for this key.
  NOT_FOUND:
    x-extension: true
    status: 404
    meaning: There is no such path, or no submission of yours has this `data_id`.
    remedy: Check the base URL, and use the `data_id` that the submit call returned to this vendor.
  REPORT_NOT_READY:
    x-extension: true
    status: 404
    meaning: The submission exists but has no report, because it is still being processed or has failed.
    remedy: "Check the status. Poll while it is working; after `FAILED` or `ERROR` there will be no report, so submit again under a new `request_id`."
  DUPLICATE_REQUEST_ID:
    x-extension: true
    status: 409
    meaning: This `request_id` was already used for different test data.
    remedy: Keep a `request_id` only when retrying the same data; give new data a new one.
  DUPLICATE_TEST_ID:
    x-extension: true
    status: 409
    meaning: This `test_id` was already submitted under another `request_id`.
    remedy: Use the existing `data_id` in the answer. To amend a result, set `metadata.report_status` to Corrected.
  PAYLOAD_TOO_LARGE:
    x-extension: true
    status: 413
    meaning: The body is over the size limit.
    remedy: Send one test in each request, without attachments.
  RATE_LIMITED:
    x-extension: true
    status: 429
    meaning: Too many calls of this kind in the last minute.
    remedy: Wait for the time in `Retry-After`, then send the same request again.
  INTERNAL_ERROR:
    x-extension: true
    status: 500
    meaning: The server failed to handle a valid request.
    remedy: Retry with exponential backoff, keeping the same `request_id`.

paths:
  /lis-webhook/vendor/ping:
    get:
      operationId: ping
      tags: [Connection]
      summary: Check the connection
      description: Confirms that the API is reachable and says which vendor the key belongs to.
      x-rate-limit: status
      responses:
        "200":
          description: The key is valid.
          headers: &rateLimitHeaders
            Server-Traits: { $ref: "#/components/headers/Server-Traits" }
            RateLimit-Limit: { $ref: "#/components/headers/RateLimit-Limit" }
            RateLimit-Remaining: { $ref: "#/components/headers/RateLimit-Remaining" }
            RateLimit-Reset: { $ref: "#/components/headers/RateLimit-Reset" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PingResponse" }
              example:
                status: OK
                message: Connection successful. This is a sandbox, for fictional data only.
                vendor_id: sandbox-vendor
                timestamp: "2026-03-02T15:04:05Z"
                sandbox: true
                honours_request_id: true
        "401": { $ref: "#/components/responses/Unauthorized" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/ServerError" }

  /lis-webhook/vendor/submit-data:
    post:
      operationId: submitData
      tags: [Submissions]
      summary: Submit a result
      description: |
        Queues one laboratory result for analysis. Processing typically takes 30 to 60 seconds.

        **Extension: safe retries.** The same `request_id` with the same `test_data` returns the
        first `data_id`, so a request whose answer was lost can be sent again. A server that does this
        says so: `honours_request_id` in its ping, and `Server-Traits` on its answers.

        **Extension: corrections.** A known `test_id` is accepted again, under a new `data_id`,
        when `metadata.report_status` is Corrected or Amended and the data differ, when a final
        result follows a preliminary or partial one, or when the earlier submission ended in `FAILED`
        or `ERROR`. The earlier status and report then carry `superseded_by`.
      x-rate-limit: submit
      security:
        - apiKey: []
          signature: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Submission" }
            example:
              vendor_id: sandbox-vendor
              timestamp: "2026-03-02T15:04:05Z"
              request_id: 0b9d6a52-7c1e-4f0a-9a55-3f6f1d2c8e41
              test_data:
                test_id: UTI-2026-0001
                panel_type: UTI
                panel_size: 4
                patient_info:
                  patient_id: SAMPLE-0001
                  patient_name: Sample Patient
                  patient_dob: "1971-06-14"
                  patient_gender: F
                  patient_age: 54
                  allergies: [Sulfonamides]
                  diagnosis_codes: [N30.00]
                collection_info:
                  collection_site: Example Clinic
                  specimen_type: Urine
                  collection_date: "2026-03-01T09:30:00-06:00"
                  received_date: "2026-03-01T14:10:00-06:00"
                provider_info:
                  provider_name: Sample Provider
                  provider_location: Example Clinic
                test_details:
                  bacteria:
                    - { name: Escherichia coli, result: Detected }
                    - { name: Klebsiella pneumoniae, result: Not Detected }
                  resistance_genes:
                    - { name: CTX-M, result: Detected }
                    - { name: KPC, result: Not Detected }
                metadata:
                  report_status: Final
                  performing_lab: Example Laboratory
                  test_method: Real-time PCR
      responses:
        "202":
          description: The result is queued for processing.
          headers: *rateLimitHeaders
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SubmitResponse" }
              example:
                data_id: 5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058
                status: ACCEPTED
                message: Data accepted for processing.
                timestamp: "2026-03-02T15:04:05Z"
        "400": { $ref: "#/components/responses/InvalidData" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "409": { $ref: "#/components/responses/Duplicate" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/ServerError" }

  /lis-webhook/vendor/status/{data_id}:
    get:
      operationId: checkStatus
      tags: [Submissions]
      summary: Check a submission's status
      description: Poll until `report_available` is true, or the status is `FAILED` or `ERROR`.
      x-rate-limit: status
      parameters:
        - $ref: "#/components/parameters/DataId"
      responses:
        "200":
          description: Where the submission stands.
          headers: *rateLimitHeaders
          content:
            application/json:
              schema: { $ref: "#/components/schemas/StatusResponse" }
              example:
                data_id: 5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058
                status: COMPLETED
                message: The report is ready.
                timestamp: "2026-03-02T15:04:47Z"
                report_available: true
                report_url: https://api.example.com/api/v1/lis-webhook/vendor/report/5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/ServerError" }

  /lis-webhook/vendor/report/{data_id}:
    get:
      operationId: getReport
      tags: [Reports]
      summary: Get the report as JSON
      description: Returns the risk assessment and the recommendations for a completed submission.
      x-rate-limit: report
      parameters:
        - $ref: "#/components/parameters/DataId"
      responses:
        "200":
          description: The report.
          headers: *rateLimitHeaders
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReportResponse" }
              example:
                data_id: 5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058
                report_data:
                  test_id: UTI-2026-0001
                  analysis_date: "2026-03-02T15:04:45Z"
                  risk_assessment:
                    overall_risk: MEDIUM
                    risk_factors:
                      - factor: "Resistance: CTX-M"
                        severity: MEDIUM
                        details: CTX-M rules out penicillins, aztreonam and the usual cephalosporins.
                  recommendations:
                    - type: ANTIBIOTIC
                      recommendation: Nitrofurantoin 100 mg by mouth every 12 hours for 5 days
                      rationale: Nitrofurantoin is expected to be active against Escherichia coli despite CTX-M. Adapted from the 2010 IDSA cystitis and pyelonephritis guideline.
                  pdf_report_url: https://api.example.com/api/v1/lis-webhook/vendor/pdf-report/5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058
                  notice: Illustrative sandbox report. Not for patient care.
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/ServerError" }

  /lis-webhook/vendor/pdf-report/{data_id}:
    get:
      operationId: getPdfReport
      tags: [Reports]
      summary: Get the report as a PDF
      description: Returns the printable report for a completed submission.
      x-rate-limit: report
      parameters:
        - $ref: "#/components/parameters/DataId"
      responses:
        "200":
          description: The PDF's bytes.
          headers: *rateLimitHeaders
          content:
            application/pdf:
              schema: { type: string, format: binary }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/ServerError" }

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: The vendor's API key. Sent with every call.
    signature:
      type: apiKey
      in: header
      name: X-Vendor-Signature
      description: Hexadecimal HMAC-SHA256 of the body's bytes, keyed with the webhook secret. Sent with every call that has a body.

  parameters:
    DataId:
      name: data_id
      in: path
      required: true
      description: The ID that the submit call returned.
      schema: { type: string }
      example: 5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058

  headers:
    Retry-After:
      description: How long to wait before trying again, in seconds or as an HTTP date.
      required: true
      schema: { type: string }
    Server-Traits:
      x-extension: true
      description: "**Extension.** What the server says of itself, separated by commas. `sandbox`: its reports are not for patient care. `honours-request-id`: a submit may be sent again under its `request_id`. Ignore other words."
      schema: { type: string }
      example: sandbox, honours-request-id
    RateLimit-Limit:
      x-extension: true
      description: "**Extension.** Calls of this kind allowed in any minute."
      schema: { type: integer }
    RateLimit-Remaining:
      x-extension: true
      description: "**Extension.** Calls of this kind that can be made now."
      schema: { type: integer }
    RateLimit-Reset:
      x-extension: true
      description: "**Extension.** Seconds until the oldest counted call leaves the window."
      schema: { type: integer }

  responses:
    InvalidData:
      description: The body is malformed or lacks required fields.
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: INVALID_DATA_FORMAT
            message: test_data.test_id is required.
            timestamp: "2026-03-02T15:04:05Z"
            details:
              - { path: test_data.test_id, message: is required }
    Unauthorized:
      description: The key or the signature is wrong.
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          examples:
            key:
              summary: Wrong key
              value:
                error: INVALID_API_KEY
                message: The API key is not valid.
                timestamp: "2026-03-02T15:04:05Z"
            signature:
              summary: Wrong signature
              value:
                error: INVALID_SIGNATURE
                message: The signature does not match the body.
                timestamp: "2026-03-02T15:04:05Z"
                hint: The signature is Base64. Send it as hexadecimal.
    Forbidden:
      description: The key may not act for this vendor.
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: FORBIDDEN
            message: The vendor_id is not the vendor that owns this API key.
            timestamp: "2026-03-02T15:04:05Z"
    NotFound:
      description: There is no such submission, or it has no report yet.
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: NOT_FOUND
            message: No submission has this data_id.
            timestamp: "2026-03-02T15:04:05Z"
    Duplicate:
      x-extension: true
      description: "**Extension.** The `request_id` or the `test_id` is already in use."
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: DUPLICATE_TEST_ID
            message: This test_id was already submitted as 5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058.
            timestamp: "2026-03-02T15:04:05Z"
            data_id: 5f0c2b1e-8a47-4d3b-b6f9-2e7a9c41d058
    TooLarge:
      x-extension: true
      description: "**Extension.** The body is over the size limit."
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: PAYLOAD_TOO_LARGE
            message: The body is over the size limit.
            timestamp: "2026-03-02T15:04:05Z"
    RateLimited:
      description: A rate limit is exceeded.
      headers:
        Retry-After: { $ref: "#/components/headers/Retry-After" }
        Server-Traits: { $ref: "#/components/headers/Server-Traits" }
        RateLimit-Limit: { $ref: "#/components/headers/RateLimit-Limit" }
        RateLimit-Remaining: { $ref: "#/components/headers/RateLimit-Remaining" }
        RateLimit-Reset: { $ref: "#/components/headers/RateLimit-Reset" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: RATE_LIMITED
            message: Too many requests. Try again in 12 seconds.
            timestamp: "2026-03-02T15:04:05Z"
    ServerError:
      description: The server failed.
      headers: *rateLimitHeaders
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorResponse" }
          example:
            error: INTERNAL_ERROR
            message: The server could not handle the request.
            timestamp: "2026-03-02T15:04:05Z"

  schemas:
    Time:
      type: string
      format: iso-8601
      description: An ISO-8601 date or date-time, with or without a zone.
      examples: ["2026-03-01T09:30:00-06:00"]
    Identifier:
      type: string
      pattern: '\S'
      description: Text that is not blank.
    Words:
      type: string
      pattern: '\S'
      maxLength: *charactersPerText
      description: Text that is not blank, in any language.
    Age:
      type: [number, string]
      minimum: 0
      description: Age in years, or text such as "54" or "8 months".

    Submission:
      type: object
      description: One laboratory result in its envelope. Unknown fields are accepted at every level.
      required: [vendor_id, timestamp, request_id, test_data]
      properties:
        vendor_id: { $ref: "#/components/schemas/Identifier", description: The vendor that owns the API key. }
        timestamp: { $ref: "#/components/schemas/Time", description: When the request was made. }
        request_id:
          {
            $ref: "#/components/schemas/Identifier",
            description: "Unique to this submission, such as a UUID. Keep it when retrying.",
          }
        test_data: { $ref: "#/components/schemas/TestData" }
    TestData:
      type: object
      description: One panel run on one specimen.
      required: [test_id, panel_type, patient_info, collection_info]
      properties:
        test_id: { $ref: "#/components/schemas/Identifier", description: "The laboratory's unique ID for the test." }
        panel_type:
          $ref: "#/components/schemas/Identifier"
          description: The kind of panel. Free text; the known values are RESPIRATORY, UTI, GI and WOUND.
          examples: [RESPIRATORY, UTI, GI, WOUND]
        panel_size: { type: number, minimum: 0, description: How many targets the panel tests. }
        patient_info: { $ref: "#/components/schemas/PatientInfo" }
        collection_info: { $ref: "#/components/schemas/CollectionInfo" }
        provider_info: { $ref: "#/components/schemas/ProviderInfo" }
        test_details: { $ref: "#/components/schemas/TestDetails" }
        metadata: { $ref: "#/components/schemas/TestMetadata" }
        susceptibilities:
          x-extension: true
          type: array
          maxItems: *entriesPerList
          items: { $ref: "#/components/schemas/Susceptibility" }
          description: "**Extension.** Drugs that the laboratory tested against what it found."
        remarks:
          x-extension: true
          type: array
          maxItems: *entriesPerList
          items: { $ref: "#/components/schemas/Remark" }
          description: "**Extension.** The laboratory's notes, answers and numbers that no other field holds, in its own words."
    Susceptibility:
      type: object
      description: One drug's result.
      required: [drug]
      properties:
        drug: { $ref: "#/components/schemas/Words", description: The drug or class as the laboratory writes it. }
        interpretation:
          type: string
          enum: [Susceptible, Dose Dependent, Intermediate, Resistant]
          description: The laboratory's call. Send non-susceptible as Resistant. Leave it out if there is none.
        organism: { $ref: "#/components/schemas/Words", description: "What was tested. Absent for a pooled result." }
        value:
          { $ref: "#/components/schemas/Words", description: "The measurement with its unit, such as `>=128 ug/mL`." }
    Remark:
      type: object
      required: [text]
      properties:
        text: { $ref: "#/components/schemas/Words", description: "The words, as written." }
        label: { $ref: "#/components/schemas/Words", description: "The question, test or target that they belong to." }
        about:
          type: string
          enum: [patient, standard]
          description: "`patient`, which is assumed: about this patient or specimen. `standard`: wording that the laboratory puts on every such report."
    Diagnosis:
      type: object
      required: [text]
      properties:
        text:
          $ref: "#/components/schemas/Words"
          description: "The diagnosis in words, or its code if there are none."
        code: { $ref: "#/components/schemas/Words", description: "Its code, in a system other than ICD-10-CM." }
        system: { $ref: "#/components/schemas/Words", description: "That system, such as `SCT` or `I9C`." }
    KidneyFunction:
      type: object
      required: [measure, value]
      properties:
        measure: { type: string, enum: [eGFR, Creatinine clearance, Creatinine], description: What was measured. }
        value: { type: number, minimum: 0, description: The figure. }
        comparator: { type: string, enum: ["<", "<=", ">", ">="], description: "For a bound, as in `>60`." }
        unit:
          $ref: "#/components/schemas/Words"
          description: "Such as `mL/min/1.73m2`, `mg/dL` or `umol/L`. Without one, an eGFR or a clearance is in mL/min, and a creatinine cannot be judged."
        date: { $ref: "#/components/schemas/Time", description: When it was measured. }
    PatientInfo:
      type: object
      description: Whom the specimen came from.
      properties:
        patient_id: { type: string, description: "The laboratory's ID for the patient." }
        patient_name: { type: string, description: "The patient's name, in any script." }
        patient_dob:
          {
            type: string,
            description: "Date of birth. Write it as YYYY-MM-DD: no age is worked out from any other form.",
          }
        patient_gender: { type: string, description: Sex or gender as the laboratory records it. }
        patient_age: { $ref: "#/components/schemas/Age" }
        age: { $ref: "#/components/schemas/Age", description: Stands for `patient_age`. }
        gender: { type: string, description: Stands for `patient_gender`. }
        allergies:
          x-extension: true
          type: array
          items: { type: string }
          description: "**Extension.** Drug allergies, one in each entry, with any reaction and severity in brackets: `Penicillin (anaphylaxis, severe)`. An empty list means none known; no list means not supplied."
        diagnosis_codes:
          x-extension: true
          type: array
          items: { type: string }
          description: "**Extension.** ICD-10-CM codes, each with or without its description."
        diagnoses:
          x-extension: true
          type: array
          maxItems: *entriesPerList
          items: { $ref: "#/components/schemas/Diagnosis" }
          description: "**Extension.** Diagnoses in words, or in another code system."
        kidney_function:
          x-extension: true
          type: array
          maxItems: *entriesPerList
          items: { $ref: "#/components/schemas/KidneyFunction" }
          description: "**Extension.** Recent measurements of kidney function."
        medicines:
          x-extension: true
          type: array
          maxItems: *entriesPerList
          items: { $ref: "#/components/schemas/Words" }
          description: "**Extension.** What the patient takes now, as written. An entry may name several."
    CollectionInfo:
      type: object
      description: The specimen.
      properties:
        collection_site: { type: string, description: Where the specimen was collected. }
        specimen_type: { type: string, description: "What was collected, such as Urine or Wound Swab." }
        collection_date: { $ref: "#/components/schemas/Time", description: When it was collected. }
        received_date: { $ref: "#/components/schemas/Time", description: When the laboratory received it. }
    ProviderInfo:
      type: object
      description: Who ordered the test.
      properties:
        provider_name: { type: string, description: The ordering provider. }
        provider_location: { type: string, description: "The provider's practice or ward." }
    TestDetails:
      type: object
      description: The results, by kind of target. Without them, the report says that none were supplied.
      properties:
        bacteria: { $ref: "#/components/schemas/TargetResults", description: Bacterial targets. }
        viruses: { $ref: "#/components/schemas/TargetResults", description: Viral targets. }
        fungi: { $ref: "#/components/schemas/TargetResults", description: Fungal targets. }
        parasites:
          {
            $ref: "#/components/schemas/TargetResults",
            x-extension: true,
            description: "**Extension.** Parasitic targets.",
          }
        resistance_genes: { $ref: "#/components/schemas/TargetResults", description: Resistance genes. }
    TargetResults:
      type: array
      items: { $ref: "#/components/schemas/TargetResult" }
    TargetResult:
      type: object
      description: One target of the panel and its result.
      required: [name, result]
      properties:
        name:
          { $ref: "#/components/schemas/Identifier", description: The organism or gene as the laboratory writes it. }
        result: { type: string, enum: [Detected, Not Detected], description: Whether the target was found. }
        # These three have no type, because any value under an unknown key is accepted and senders rely on that.
        load:
          x-extension: true
          description: "**Extension.** The amount found, with its unit, as text or a number. Shown in the report; it never picks a drug."
          examples: [2.5E5 copies/mL]
        grade:
          x-extension: true
          description: "**Extension.** The amount as a grade, as text or a number. Shown in the report; it never picks a drug."
          examples: [High, 3+]
        ct:
          x-extension: true
          description: "**Extension.** The cycle threshold, as a number or text. Shown in the report; it never picks a drug."
          examples: [24.6]
    TestMetadata:
      type: object
      description: About the laboratory's own report.
      properties:
        report_status:
          {
            type: string,
            description: "Such as Final. Corrected or Amended marks a result that replaces an earlier one.",
          }
        report_date: { $ref: "#/components/schemas/Time", description: When the laboratory released the result. }
        performing_lab: { type: string, description: The laboratory that ran the test. }
        test_method: { type: string, description: "The method, such as Real-time PCR." }
        provider: { type: string, description: The provider named on the report. }
        result_date: { $ref: "#/components/schemas/Time", description: When the result was produced. }

    PingResponse:
      type: object
      required: [status, message, vendor_id, timestamp]
      properties:
        status: { type: string, description: The state of the service. }
        message: { type: string, description: A sentence for people. }
        vendor_id: { type: string, description: The vendor that owns the key. }
        timestamp: { $ref: "#/components/schemas/Time", description: "The server's clock." }
        sandbox:
          x-extension: true
          type: boolean
          description: "**Extension.** True if its reports are not for patient care. Absence does not prove that they are."
        honours_request_id:
          x-extension: true
          type: boolean
          description: "**Extension.** True if a submit sent again under its `request_id` returns the first `data_id`."
    ProcessingStatus:
      type: string
      description: "`ACCEPTED`, `PROCESSING` (an extension), then `COMPLETED`, `FAILED` or `ERROR`. Treat any other value as still working."
      examples: [ACCEPTED, PROCESSING, COMPLETED, FAILED, ERROR]
    SubmitResponse:
      type: object
      required: [data_id, status, message, timestamp]
      properties:
        data_id: { type: string, description: Names this submission in every later call. }
        status: { $ref: "#/components/schemas/ProcessingStatus" }
        message: { type: string, description: A sentence for people. }
        timestamp: { $ref: "#/components/schemas/Time", description: When the server answered. }
    StatusResponse:
      type: object
      required: [data_id, status, message, timestamp, report_available]
      properties:
        data_id: { type: string, description: The submission. }
        status: { $ref: "#/components/schemas/ProcessingStatus" }
        message: { type: string, description: A sentence for people; the reason after a failure. }
        timestamp: { $ref: "#/components/schemas/Time", description: When the server answered. }
        report_available:
          {
            type: boolean,
            description: "Whether the report can be fetched. Keep polling while it is false, even on `COMPLETED`.",
          }
        report_url: { type: string, description: "Where the report is, once there is one." }
        superseded_by: { $ref: "#/components/schemas/SupersededBy" }
    SupersededBy:
      x-extension: true
      type: string
      description: "**Extension.** The `data_id` of the submission that replaced this one."
    ReportResponse:
      type: object
      required: [data_id, report_data]
      properties:
        data_id: { type: string, description: The submission. }
        report_data: { $ref: "#/components/schemas/ReportData" }
        superseded_by: { $ref: "#/components/schemas/SupersededBy" }
    ReportData:
      type: object
      description: The report.
      required: [test_id, analysis_date, risk_assessment, recommendations, pdf_report_url]
      properties:
        test_id: { type: string, description: The test that was analysed. }
        analysis_date: { $ref: "#/components/schemas/Time", description: When the analysis finished. }
        risk_assessment: { $ref: "#/components/schemas/RiskAssessment" }
        recommendations:
          type: array
          description: What to do, most important first.
          items: { $ref: "#/components/schemas/Recommendation" }
        pdf_report_url: { type: string, description: Where the PDF is. }
        notice:
          x-extension: true
          type: string
          description: "**Extension.** On every sandbox report: it is illustrative and not for patient care."
        facts_used:
          x-extension: true
          type: array
          description: "**Extension.** The extension fields of this test that the analysis took into account, by name. A client should warn of any that it sent and does not find here."
          items:
            type: string
            examples:
              [allergies, diagnosis_codes, diagnoses, kidney_function, medicines, susceptibilities, remarks, parasites]
        analysis_results: { $ref: "#/components/schemas/AnalysisResults" }
    RiskAssessment:
      type: object
      description: How serious the findings are.
      required: [overall_risk, risk_factors]
      properties:
        overall_risk: { type: string, description: "Such as `LOW`, `MEDIUM` or `HIGH`; `UNKNOWN` with no results." }
        risk_factors:
          type: array
          description: The findings behind the overall risk.
          items: { $ref: "#/components/schemas/RiskFactor" }
    RiskFactor:
      type: object
      required: [factor, severity, details]
      properties:
        factor: { type: string, description: The finding. }
        severity: { type: string, description: "Such as `LOW`, `MEDIUM` or `HIGH`." }
        details: { type: string, description: Why it matters. }
    Recommendation:
      type: object
      required: [type, recommendation, rationale]
      properties:
        type:
          type: string
          description: The kind of advice, such as `ANTIBIOTIC`.
          examples:
            [
              ANTIBIOTIC,
              ANTIVIRAL,
              ANTIFUNGAL,
              ANTIPARASITIC,
              NO_ANTIMICROBIAL,
              REFERRAL,
              PRECAUTION,
              MONITORING,
              LIMITATION,
            ]
        recommendation: { type: string, description: The advice. }
        rationale: { type: string, description: The reason for it. }
        urgency:
          $ref: "#/components/schemas/UrgencyLevel"
          x-extension: true
          description: "**Extension.** On a referral, how soon it is needed."

    AnalysisResults:
      x-extension: true
      type: object
      description: "**Extension.** The whole analysis, as the report viewer and the PDF show it."
      required: [pathogens, weighted_pathogens, complexity, treatment]
      properties:
        syndrome:
          type: string
          description: "The infection that the regimens were chosen for, such as Cystitis. One that no diagnosis states says so."
        urgency: { $ref: "#/components/schemas/Urgency" }
        patient: { $ref: "#/components/schemas/PatientFacts" }
        pathogens: { $ref: "#/components/schemas/Pathogens" }
        weighted_pathogens:
          type: array
          description: The detected organisms, most important first.
          items: { $ref: "#/components/schemas/WeightedPathogen" }
        resistance_scores:
          type: array
          description: Predicted resistance by drug class, highest first. A score is that of the most resistant organism.
          items: { $ref: "#/components/schemas/ResistanceScore" }
        untested_classes:
          type: array
          description: Drug classes that have no score, because no gene that bears on them was tested.
          items: { type: string }
        coverage:
          type: array
          description: Organisms against drugs. Every row lists the same drugs in the same order, those of the primary first.
          items: { $ref: "#/components/schemas/OrganismCoverage" }
        complexity: { $ref: "#/components/schemas/Complexity" }
        treatment: { $ref: "#/components/schemas/Treatment" }
        allergies:
          type: array
          description: Each allergy supplied or coded, and what it ruled out. A server that used the allergies always has this list.
          items: { $ref: "#/components/schemas/AllergyFinding" }
        limitations:
          type: array
          description: What was missing or not recognised, and so could not be taken into account.
          items: { type: string }
    UrgencyLevel:
      x-extension: true
      type: string
      enum: [ROUTINE, PROMPT, URGENT, EMERGENCY]
      description: "**Extension.** How soon a clinician must act: in the usual course, within a day or two, today, or at once."
    Urgency:
      type: object
      description: The care that the patient needs. The overall risk and the complexity score follow it. Absent when there are no results and nothing else calls for care.
      required: [level, description]
      properties:
        level: { $ref: "#/components/schemas/UrgencyLevel" }
        description: { type: string, description: The level in a sentence. }
    PatientFacts:
      type: object
      description: What the analysis took the patient to be. It holds no name, ID or date of birth.
      required: [allergy_status, pregnant, conditions]
      properties:
        age: { type: string, description: "In words, such as `54 years` or `10 days`. Absent when it is not known." }
        sex: { type: string, enum: [female, male], description: Absent when it is not known. }
        allergy_status:
          type: string
          enum: [LISTED, NONE_KNOWN, UNKNOWN]
          description: "`LISTED`: see `allergies`. `UNKNOWN`: none was supplied, or the entry says that nobody knows."
        pregnant: { type: boolean, description: Whether a diagnosis records a pregnancy. False does not exclude one. }
        gestational_weeks: { type: integer, minimum: 0, description: Where a diagnosis gives them. }
        conditions:
          type: array
          description: The other conditions that bear on treatment, in words.
          items: { type: string }
    OrganismCoverage:
      type: object
      required: [organism, drugs]
      properties:
        organism: { type: string, description: The usual scientific name. }
        drugs:
          type: array
          description: What each drug is expected to do against it.
          items: { $ref: "#/components/schemas/DrugCoverage" }
    DrugCoverage:
      type: object
      required: [drug, status, reason]
      properties:
        drug: { type: string, description: The generic name. }
        status:
          type: string
          enum: [EXPECTED_ACTIVE, RESISTANT, NOT_RELIABLE, NOT_TESTED]
          description: |
            A prediction, unless `reason` cites the laboratory's result. `EXPECTED_ACTIVE`: the species is usually susceptible, and no
            tested gene says otherwise. `RESISTANT`: by the laboratory's result, a gene, a diagnosis or its nature. `NOT_RELIABLE`: not a treatment
            for it, or often resisted. `NOT_TESTED`: usually susceptible, but no gene that would defeat the drug was tested.
        reason: { type: string, description: "Why, in a few words, such as `CTX-M detected`." }
        ruled_out: { type: string, description: "Why this patient must not have the drug, whatever its activity." }
    Pathogens:
      type: object
      description: What the panel found.
      required: [detected, resistance_by_class, resistance_classes]
      properties:
        detected:
          type: object
          description: The detected organisms, by kind, each with any load, grade or Ct value that was sent.
          required: [bacteria, viruses, fungi, parasites]
          properties:
            bacteria: { $ref: "#/components/schemas/TargetResults" }
            viruses: { $ref: "#/components/schemas/TargetResults" }
            fungi: { $ref: "#/components/schemas/TargetResults" }
            parasites: { $ref: "#/components/schemas/TargetResults" }
        resistance_genes: { $ref: "#/components/schemas/TargetResults", description: The detected genes. }
        tested:
          type: object
          description: How many results were supplied, detected or not.
          required: [organisms, resistance_genes]
          properties:
            organisms: { type: integer, minimum: 0, description: Results for organisms. }
            resistance_genes: { type: integer, minimum: 0, description: Results for genes. }
        resistance_by_class:
          type: object
          description: The detected genes, by the drug class that they affect. Genes that affect none are under `No carrier detected` or `Not recognized`.
          additionalProperties: { type: array, items: { type: string } }
        resistance_classes:
          { type: array, items: { type: string }, description: The drug classes that a detected gene affects. }
    WeightedPathogen:
      type: object
      required: [name, standardized_name, category, weight, priority_rank]
      properties:
        name: { type: string, description: As the laboratory wrote it. }
        standardized_name: { type: string, description: The usual scientific name. }
        category: { type: string, enum: [bacteria, viruses, fungi, parasites], description: The kind of organism. }
        weight:
          {
            type: number,
            minimum: 0,
            maximum: 100,
            description: "Its share of clinical priority, in percent. Not a measured load.",
          }
        priority_rank: { type: integer, minimum: 1, description: 1 for the most important. }
        note: { type: string, description: What finding it at this site means. }
    ResistanceScore:
      type: object
      required: [drug_class, score, level, genes, explanation]
      properties:
        drug_class: { type: string, description: Such as Cephalosporins. }
        score: { type: number, minimum: 0, maximum: 100, description: From 0 (none predicted) to 100 (complete). }
        level: { type: string, description: "The band of the score: Minimal, Low, Moderate, High or Complete." }
        genes: { type: array, items: { type: string }, description: The detected genes behind the score. }
        explanation: { type: string, description: How the genes and the organisms lead to the score. }
        not_covered:
          type: array
          description: Organisms to treat that no usual drug of the class covers.
          items: { type: string }
    Complexity:
      type: object
      description: How hard the infection is to manage.
      required: [score, description]
      properties:
        score: { type: number, minimum: 0, maximum: 10, description: From 0 to 10. }
        description: { type: string, description: The score in words. }
        factors:
          type: array
          description: What the score is made of.
          items:
            type: object
            required: [factor, points]
            properties:
              factor: { type: string, description: The finding. }
              points: { type: number, description: What it adds. }
    Treatment:
      type: object
      description: The treatment plan. `primary` is absent when no antimicrobial is offered.
      required: [drug_recommendations, precautions]
      properties:
        decision:
          type: string
          enum: [TREAT, NO_ANTIMICROBIAL, REFER, NO_RESULTS]
          description: The conclusion in one word.
        summary: { type: string, description: The conclusion and its reason in a sentence or two. }
        primary: { $ref: "#/components/schemas/PrimaryTreatment" }
        uncovered:
          {
            type: array,
            items: { type: string },
            description: Organisms that need treatment and that the primary does not cover.,
          }
        drug_recommendations:
          type: object
          description: The other drugs considered.
          required: [alternatives]
          properties:
            alternatives:
              type: array
              description: Other suitable regimens, best first.
              items: { $ref: "#/components/schemas/AlternativeTreatment" }
            excluded:
              type: array
              description: Usual drugs that were ruled out.
              items: { $ref: "#/components/schemas/ExcludedDrug" }
        precautions:
          type: object
          description: What to watch during treatment.
          required: [monitoring_requirements]
          properties:
            monitoring_requirements: { type: array, items: { type: string }, description: One check in each entry. }
            monitoring_plan:
              type: array
              description: The same checks in the same order, each with its importance and timing.
              items: { $ref: "#/components/schemas/MonitoringCheck" }
    MonitoringCheck:
      type: object
      required: [check, importance, timing, window]
      properties:
        check: { type: string, description: What to check. }
        importance: { type: string, enum: [High, Medium], description: How much it matters. }
        timing: { type: string, description: "When or how often, such as `Once, at 48-72 hours`." }
        window:
          type: string
          enum: [IMMEDIATE, SHORT_TERM, LONG_TERM]
          description: "When it is first due: 0-7 days, 8-14 days or 1-3 months."
    PrimaryTreatment:
      type: object
      description: The first choice. In a regimen of several drugs, name, dosage, route, frequency and duration each join their parts with ` + `, in the same order.
      required: [drug_name, dosage, route, frequency, metadata]
      properties:
        drug_name: { type: string, description: The generic name. }
        dosage: { type: string, description: The adult dose. For a patient under 18 it says why none is given. }
        route: { type: string, description: Such as Oral or IV. }
        frequency: { type: string, description: How often. }
        duration: { type: string, description: For how long. }
        rationale: { type: string, description: Why this regimen. }
        special_notes: { type: string, description: Cautions. }
        metadata:
          type: object
          description: Tolerability. Illustrative in the sandbox.
          required: [adverse_score, adverse_reactions]
          properties:
            adverse_score: { $ref: "#/components/schemas/AdverseScore" }
            adverse_reactions:
              {
                type: array,
                items: { $ref: "#/components/schemas/AdverseReaction" },
                description: Most reported first.,
              }
    AlternativeTreatment:
      type: object
      required: [name, dosage, route, frequency, adverse_score, adverse_reactions]
      properties:
        name: { type: string, description: "The generic name, or several joined with ` + `." }
        dosage: { type: string, description: The adult dose. For a patient under 18 it says why none is given. }
        route: { type: string, description: Such as Oral or IV. }
        frequency: { type: string, description: How often. }
        duration: { type: string, description: For how long. }
        rationale: { type: string, description: Why this regimen. }
        special_notes: { type: string, description: Cautions. }
        monitoring: { type: array, items: { type: string }, description: What to watch if it is chosen. }
        monitoring_plan:
          type: array
          description: The same checks in the same order, each with its importance and timing.
          items: { $ref: "#/components/schemas/MonitoringCheck" }
        adverse_score: { $ref: "#/components/schemas/AdverseScore" }
        adverse_reactions:
          type: array
          description: Names, or names with counts.
          items:
            oneOf:
              - type: string
              - $ref: "#/components/schemas/AdverseReaction"
    ExcludedDrug:
      type: object
      required: [name, reason]
      properties:
        name: { type: string, description: The generic name. }
        reason: { type: string, description: What ruled it out. }
    AllergyFinding:
      type: object
      required: [name, effect]
      properties:
        name: { type: string, description: As the laboratory wrote it. }
        effect: { type: string, description: "What it ruled out, or that it was not recognised." }
    AdverseScore:
      type: number
      minimum: 0
      maximum: 1
      description: Burden of adverse reactions, from 0 to 1. Illustrative in the sandbox.
    AdverseReaction:
      type: object
      required: [reaction, count, outcome]
      properties:
        reaction: { type: string, description: The reaction. }
        count: { type: integer, minimum: 0, description: How often it is reported. Illustrative in the sandbox. }
        outcome: { type: string, description: "Its severity: Low, Medium, High or Unknown." }

    ErrorResponse:
      type: object
      required: [error, message, timestamp]
      properties:
        error:
          {
            type: string,
            description: "A code for programs, such as `INVALID_DATA_FORMAT`. Expect codes that you do not know.",
          }
        message: { type: string, description: A sentence for people. }
        timestamp: { $ref: "#/components/schemas/Time", description: When the server answered. }
        hint: { x-extension: true, type: string, description: "**Extension.** The likely cause and its fix." }
        doc_url: { x-extension: true, type: string, description: "**Extension.** The documentation of this code." }
        data_id:
          {
            x-extension: true,
            type: string,
            description: "**Extension.** On a 409, the submission that already exists.",
          }
        same_data:
          x-extension: true
          type: boolean
          description: "**Extension.** True on `DUPLICATE_TEST_ID` when the test data equal those of `data_id`. Otherwise absent."
        details:
          x-extension: true
          type: array
          description: "**Extension.** Every bad field."
          items: { $ref: "#/components/schemas/FieldProblem" }
    FieldProblem:
      x-extension: true
      type: object
      required: [path, message]
      properties:
        path:
          {
            type: string,
            description: "Where, such as `test_data.test_details.bacteria[0].result`. Empty for the body as a whole.",
          }
        message: { type: string, description: What is wrong with it. }
